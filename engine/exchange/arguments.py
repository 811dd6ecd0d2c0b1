"""The flags of import and export. It imports little, since every command builds the whole
parser."""

from argparse import ArgumentParser
from pathlib import Path

IMPORT = "add records from files in the JSON form, as one undo step"
EXPORT = "write the campaign in the JSON form"


def add_to_import(parser: ArgumentParser) -> None:
    add = parser.add_argument
    add("files", type=Path, nargs="+", metavar="FILE")
    add("--kind", help="the kind of the records that name none")
    add(
        "--existing",
        choices=("keep", "skip", "replace"),
        type=str.lower,
        default="keep",
        help="when a name is taken: keep both (default), skip the new or replace the old",
    )
    add("--dry-run", action="store_true", help="say what would be made, and stop")


def add_to_export(parser: ArgumentParser) -> None:
    add = parser.add_argument
    add("--format", choices=("json",), type=str.lower, default="json")
    add("--kind", help="only records of this kind, with what they hold")
    add("-o", "--output", type=Path, metavar="PATH", help="default: standard output")
