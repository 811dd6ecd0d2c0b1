"""Times the print command, and weighs its PDF. Any revision has this command."""

import json
import shutil
import sys
from functools import partial
from pathlib import Path
from tempfile import TemporaryDirectory

from figures import timed
from jobs import run

if __name__ == "__main__":
    source, *flags = sys.argv[1:]
    with TemporaryDirectory() as folder:
        path, pdf = shutil.copy(source, folder), Path(folder, "cards.pdf")
        run("print", path, "-o", pdf, "--kind", "rules", "--copies", 9, *flags)  # loads libraries
        took = timed(partial(run, "print", path, "-o", pdf, *flags))
        print(json.dumps([took, pdf.stat().st_size / 1024]))
