"""Every figure on the manual's Speed page, as ratios within one run.

    .venv/bin/python tests/benchmarks [odds] [window] [sizes] [cards]

With no names it runs all four, which takes some minutes. It exits 1 if a limit is missed. The
window's figures need a display; under Linux with none, put `xvfb-run` before the command.
"""

import os
import sys
from importlib import import_module
from pathlib import Path
from tempfile import TemporaryDirectory

PARTS = ("odds", "window", "sizes", "cards")


def main(names):
    missed = False
    with TemporaryDirectory() as folder:
        os.environ["TABLEKEEPER_HOME"] = str(Path(folder) / "home")
        print(f"{'':58} {'ratio':>7}  {'limit':<8} measured")
        for name in names or PARTS:
            for row in import_module(name).rows(Path(folder)):
                print(row, flush=True)
                missed = missed or not row.holds
    return missed


if __name__ == "__main__":
    sys.exit(main(sys.argv[1:]))
