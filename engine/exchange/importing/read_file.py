"""Tells one file's format from its content, and reads the file."""

import re
from collections.abc import Callable, Sequence
from contextlib import nullcontext

from msgspec.structs import replace

from tablekeeper.engine.base.errors import Refusal, concerning
from tablekeeper.engine.base.files import SQLITE_MARK, decode, encoding_of
from tablekeeper.engine.base.text import counted, quoted
from tablekeeper.engine.campaign import Campaign
from tablekeeper.engine.exchange.common import encodings, json_text, limits, pending_links
from tablekeeper.engine.exchange.common.bundle import Bundle, Options, Part, UnknownFormat
from tablekeeper.engine.exchange.common.label_columns import Labels
from tablekeeper.engine.exchange.common.secrets import passages
from tablekeeper.engine.exchange.common.secrets.passages import Passage
from tablekeeper.engine.exchange.common.sources import NOTES, PACKS, Source
from tablekeeper.engine.exchange.formats import builders, other_campaign
from tablekeeper.engine.exchange.formats.foundry import files as foundry_files
from tablekeeper.engine.exchange.formats.foundry import reader as foundry
from tablekeeper.engine.exchange.formats.json_form import json_reader
from tablekeeper.engine.exchange.formats.lorebook import character_cards, lorebook_text, world_info
from tablekeeper.engine.exchange.formats.markdown import note
from tablekeeper.engine.exchange.formats.rpg_cards import deck
from tablekeeper.engine.exchange.formats.spreadsheet import (
    grids,
    layouts,
    range_tables,
    records,
    workbooks,
)
from tablekeeper.engine.exchange.formats.spreadsheet.grids import Grid
from tablekeeper.engine.exchange.formats.statblocks import game_blocks, label_mapping, plain_blocks
from tablekeeper.engine.model import card_style, pictures
from tablekeeper.engine.rules.characters.statblocks import Block

EXPECTED = (
    "Expected stat blocks, a spreadsheet (CSV, TSV, xlsx, xls or ods), a lorebook, a character "
    "card, Markdown notes, a PDF, rpg-cards, a Foundry export, a campaign or the JSON form."
)
_JSON = re.compile(r"""\s*(\{\s*(["'}]|\w+\s*:|//|/\*)|\[\s*(\{|\]\s*$))""")
_WRAPPER = re.compile(r"\s*```(?:json|csv|tsv|te?xt|markdown|md)? *\r?\n", re.IGNORECASE)
_REMARKS = re.compile(r"(?:\s*+//.*\n)++")
_BINARY = re.compile("[\x00-\x08\x0e-\x19\x1c-\x1f]")
_CARD_STYLE = "This is a card style. In the print window, choose Design, then Open a file."
_OTHER_FILES = {
    b"{\\rtf": "This is a rich-text document. Copy its text and paste that.",
    pictures.JPEG: "This is a picture. To use it, drop it on a portrait.",
}


def _unwrapped(text: str) -> str:
    """Return the text without a chat's code fence around it, or remarks above JSON.

    The lines keep their numbers.
    """
    if (fence := _WRAPPER.match(text)) and text.count("```") == 2 and text.rstrip().endswith("```"):
        text = "\n" * fence[0].count("\n") + text[fence.end() :].rstrip().removesuffix("```")
    if (remarks := _REMARKS.match(text)) and _JSON.match(text, remarks.end()):
        text = "\n" * remarks[0].count("\n") + text[remarks.end() :]
    return text


def _is_secret(lines: list[str], table: range) -> bool:
    """Return whether a secret lies around a Markdown table, or across its rows."""
    around = "\n".join([*lines[: table.start], *lines[table.stop :]])
    whole = "\n".join(lines)
    across = passages.split_marks(whole).public.count("\n") != whole.count("\n")
    return across or bool(passages.split(around).secrets)


class File:
    """One file to import. `read` gives its parts or a note's text, as notes are read together."""

    def __init__(
        self,
        campaign: Campaign,
        source: Source,
        options: Options,
        *,
        in_folder: bool = False,
        alone: bool = False,
    ) -> None:
        self.campaign, self.source, self.options = campaign, source, options
        self.in_folder, self._alone = in_folder, alone
        self.remark = ""
        """What must be said of how its bytes were read."""

    def read(self, data: bytes) -> list[Part] | str:
        found = self._read(data)
        if self.remark and not isinstance(found, str):
            found[0][1].warnings.insert(0, self.remark)
        return found

    def _read(self, data: bytes) -> list[Part] | str:
        campaign, options = self.campaign, self.options
        if foundry_files.is_leveldb(self.source.name):
            raise Refusal(foundry_files.LEVELDB)
        if self.source.suffix == card_style.SUFFIX:
            raise UnknownFormat(_CARD_STYLE)
        if data.startswith(SQLITE_MARK):
            return [(self.source.label, other_campaign.read(campaign, data))]
        if b"%PDF-" in data[: 1024 if self.source.suffix == ".pdf" else 5]:
            from tablekeeper.engine.exchange.formats.pdf import adventure

            return [(self.source.label, adventure.read(campaign, data, self.source, options))]
        if self.source.suffix == ".pdf":
            raise Refusal("This is named as a PDF, and is not one. Download it again.")
        if data.startswith(pictures.PNG):
            card = character_cards.in_png(data)
            return self._with(
                character_cards.FORMAT,
                lambda bundle: character_cards.read(campaign, card, bundle, options, data),
            )
        if data.startswith((workbooks.ZIP, workbooks.OLD_OFFICE)):
            return self._workbook(data)
        for mark, what in _OTHER_FILES.items():
            if data.startswith(mark):
                raise UnknownFormat(what)
        try:
            encoding = options.encoding if self._alone and options.encoding else encoding_of(data)
        except Refusal:
            raise UnknownFormat(f"This is no file that can be imported. {EXPECTED}") from None
        if options.encoding and not encodings.is_unicode(encoding):
            encoding = (
                options.encoding
            )  # the user's choice leaves the Unicode files beside it alone
        text = decode(data, encoding).lstrip("\ufeff")
        self.remark = encodings.warning(text, encoding, guessed=not options.encoding)
        if self.remark and not options.encoding:
            options.guessed_encodings.add(encoding)
        if len(_BINARY.findall(text, 0, 2000)) > 2 + min(len(text), 2000) // 50:
            raise UnknownFormat(f"This is no file that can be imported. {EXPECTED}")
        text = _unwrapped(text) if self.source.suffix not in NOTES else text
        if pack := foundry_files.in_text(text, self.source.suffix):
            return self._foundry(pack)
        if self.in_folder and self.source.suffix in PACKS:
            raise UnknownFormat("This is no Foundry pack.")
        if _JSON.match(text) or (self.source.suffix == ".json" and text.lstrip()[:1] in "{["):
            return self._json(json_text.parse(text))
        if len(data) > limits.TEXT_BYTES:
            raise Refusal(f"A text file is at most {limits.TEXT_BYTES >> 20} MiB.")
        text = text.replace("\r\n", "\n").replace("\r", "\n").replace("\0", "").rstrip("\x1a")
        if not text.strip() and not (self.in_folder and self.source.suffix in NOTES):
            raise UnknownFormat("The file is empty." if self.source.path else "There is no text.")
        return self._text(text)

    def _foundry(self, found: foundry_files.Found) -> list[Part]:
        bundle = foundry.read(self.campaign, found, self.source.stem, self.options)
        return [(self.source.label, bundle)]

    def _json(self, document: object) -> list[Part]:
        if found := foundry_files.in_json(document):
            json_text.plain(document)
            return self._foundry(found)
        for module in (builders, character_cards, deck, world_info):
            if module.is_one(document):
                bundle = Bundle(format=module.FORMAT)
                module.read(self.campaign, json_text.plain(document), bundle, self.options)
                if not bundle.records:
                    raise Refusal("The lorebook has no entries.")
                return [(self.source.label, bundle)]
        if not json_reader.is_one(document, strictly=self.in_folder and not self.options.kind):
            raise UnknownFormat(
                'Expected the JSON form, with a list of "records", or else a lorebook with '
                '"entries", a character card or rpg-cards.'
            )
        return [
            (self.source.label, json_reader.read(document, self.campaign.system, self.options.kind))
        ]

    def _text(self, text: str) -> list[Part] | str:
        campaign, options, suffix = self.campaign, self.options, self.source.suffix
        system, name = campaign.system, self.source.stem
        page = system.kind(options.kind).spec.page if options.kind else None
        if note.has_properties(text) or (self.in_folder and suffix in NOTES):
            return text
        if lorebook_text.is_one(text):
            return self._with(
                world_info.FORMAT,
                lambda bundle: lorebook_text.read(campaign, text, bundle, options),
            )
        if suffix in NOTES and not options.kind and len(text) > note.LONGEST:
            return text
        table = grids.from_markdown(lines := text.strip().split("\n"), name)
        of_records = page != "lore" and (options.kind or suffix not in NOTES)
        if of_records and table and len(lines) - len(table[1]) < 4 and layouts.has_names(table[0]):
            whole = grids.with_surroundings(table[0], lines, table[1])
            return text if _is_secret(lines, table[1]) else self._sheets([whole])
        separator = "" if table else grids.separator_of(text)
        declared = suffix in (".csv", ".tsv")
        if (declared and separator) or (separator == "\t" and not suffix and self._named(text) > 2):
            return self._sheets([grids.from_text(text, name)])
        if page in (None, "cast") and not (separator and self._named(text) > 2):
            public, secrets = passages.split(text, stat_block=True)
            if suffix in NOTES and game_blocks.seems_to_hold(public, system):
                return text
            if suffix not in NOTES and (blocks := game_blocks.find(public, system)):
                return self._blocks(blocks, secrets)
            if whose := game_blocks.whose(public, system):
                raise UnknownFormat(
                    f"{whose} Import it into a campaign of that game, or keep it as a note by "
                    "choosing the kind lore."
                )
            if not declared and suffix not in NOTES:
                blocks = plain_blocks.read(public, system.kind(options.kind or "npc"))
                if blocks:
                    return self._blocks(blocks, secrets)
        if declared or (separator and self._named(text)):
            return self._sheets([grids.from_text(text, name)])
        if suffix in NOTES:
            return text
        public, secrets = passages.split(text)
        if options.kind in (None, "table") and (rolls := range_tables.from_lines(public, name)):
            return self._sheets([replace(rolls, secrets=secrets)])
        if note.is_marked(text):
            return text
        if grid := self._loose_grid(text, name, separator):
            return self._sheets([grid])
        if options.kind or secrets:
            return text
        raise UnknownFormat(
            f"This text is in no format that can be read. {EXPECTED} To keep it as a note, choose "
            "the kind lore."
        )

    def _named(self, text: str) -> int:
        """Return the number of columns if a heading says "name", or else 0."""
        top = text[:20_000].split("\n")[:30]
        separator = grids.separator_of(text)
        rows = [grids.Row(0, [c.strip('" ') for c in line.split(separator)]) for line in top]
        return next((row.filled for row in rows if layouts.has_names(Grid("", [row]))), 0)

    def _blocks(self, blocks: Sequence[Block], secrets: Sequence[Passage]) -> list[Part]:
        bundle, shares = Bundle(format=game_blocks.FORMAT), game_blocks.share_out(blocks, secrets)
        usual = self.options.kind or label_mapping.usual_kind(blocks)
        labels = Labels(self.campaign.system, self.source.label, usual, self.options)
        blocks = label_mapping.mapped(labels, blocks)
        options = replace(self.options, kind=None)  # each block now has its kind
        game_blocks.read(self.campaign, blocks, bundle, options, secrets=shares)
        bundle.warnings += [
            f"{quoted(block.name)}: the {counted(lines, 'line')} from {quoted(passage.text)} on "
            "are kept as text in its GM notes."
            for block, share in zip(blocks, shares, strict=True)
            for passage in share
            if (lines := passage.text.count("\n") + 1) > 3  # enough to hold another stat block
        ]
        pending_links.resolve(self.campaign, bundle)
        return [(self.source.label, bundle)]

    def _loose_grid(self, text: str, name: str, separator: str) -> Grid | None:
        """Read rows with no heading for names: all of one length, or a list of a chosen kind."""
        lines = [(n, line.strip()) for n, line in enumerate(text.split("\n"), 1) if line.strip()]
        prose = any(line.endswith((".", "!", "?")) and " " in line for _, line in lines)
        if separator and len(lines) > 1 and (separator == "\t" or not prose):
            grid = grids.from_text(text, name)
            if len({len(row.cells) for row in grid.rows[1:]}) == 1 and grid.width > 1:
                return grid
        kind = self.options.kind
        short = not prose and all(len(line) <= 80 for _, line in lines)
        if kind == "table" or (kind and kind not in ("lore", "card") and short):
            public, secrets = passages.split(text)
            rows = (grids.Row(n, [line.strip()]) for n, line in enumerate(public.split("\n"), 1))
            grid = Grid(name, [row for row in rows if row.filled], secrets=secrets)
            return grid if grid.rows else None
        return None

    def _workbook(self, data: bytes) -> list[Part]:
        warnings: list[str] = []
        found = workbooks.read(data, warnings)
        for grid in found:
            if re.fullmatch(r"(Sheet|Tabelle|Feuil|Hoja|Foglio|Blad)\w? ?\d*", grid.name):
                grid.name = self.source.stem if len(found) == 1 else grid.name
        parts = self._sheets(found)
        parts[0][1].warnings[:0] = warnings
        return parts

    def _sheets(self, found: list[Grid]) -> list[Part]:
        parts, idle = [], []
        plain = [grid for grid in found if len(found) > 1 and layouts.has_records_or_rolls(grid)]
        for grid in found:
            label = self.source.label + (f", sheet {quoted(grid.name)}" if len(found) > 1 else "")
            bundle = Bundle(format=records.FORMAT)
            aside = grid not in plain and (len(grid.rows) == 1 or (plain and grid.width <= 2))
            if len(found) > 1 and aside:
                idle.append(
                    f"The sheet {quoted(grid.name)} has no records or rolls, and is left out: "
                    f"{grids.in_full(grid.rows)}."
                )
            elif grid.rows:
                with concerning(f"Sheet {quoted(grid.name)}") if len(found) > 1 else nullcontext():
                    records.read(self.campaign, grid, label, bundle, self.options)
                pending_links.resolve(self.campaign, bundle)
                parts.append((label, bundle))
        if not parts:
            raise UnknownFormat("The spreadsheet is empty.")
        parts[0][1].warnings += idle
        return parts

    def _with(self, format_name: str, fill: Callable[[Bundle], None]) -> list[Part]:
        fill(bundle := Bundle(format=format_name))
        pending_links.resolve(self.campaign, bundle)
        return [(self.source.label, bundle)]
