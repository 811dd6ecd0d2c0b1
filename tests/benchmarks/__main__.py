"""Every figure on the manual's Speed page, as ratios within one run.

    .venv/bin/python tests/benchmarks [PART ...] [--baseline REV]

With no names it runs them all, which takes some minutes. It exits 1 if a limit is missed. The
window's figures need a display; under Linux with none, put `xvfb-run` before the command.
"""

import argparse
import os
import sys
from importlib import import_module
from pathlib import Path
from tempfile import TemporaryDirectory

from revisions import Revision

PARTS = ("odds", "window", "sizes", "cards", "canvases", "fights")


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("parts", nargs="*", metavar="PART", help=", ".join(PARTS))
    parser.add_argument("--baseline", metavar="REVISION", help="an earlier one, to compare with")
    options, missed = parser.parse_args(), False
    with TemporaryDirectory() as name:
        folder = Path(name)
        os.environ["TABLEKEEPER_HOME"] = str(folder / "home")
        baseline = Revision(options.baseline, folder) if options.baseline else None
        print(f"{'':58} {'ratio':>7}  {'limit':<8} measured")
        for part in options.parts or PARTS:
            for row in import_module(part).rows(folder, baseline):
                print(row, flush=True)
                missed = missed or not row.holds
    return missed


if __name__ == "__main__":
    sys.exit(main())
