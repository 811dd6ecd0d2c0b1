"""Freeze the installed wheel, test the result, and make this system's installer.

`bootstrap.py build` runs this in the build environment.
"""

import os
import shutil
import sys

import app_icons
import linux_packages
import macos_image
import windows_setup
from bootstrap import ROOT, say
from product import DIST, FROZEN, HERE, ICONS, WORK, call, output

SYSTEMS = {"linux": linux_packages, "win32": windows_setup, "darwin": macos_image}


def main() -> None:
    if (system := SYSTEMS.get(sys.platform)) is None:
        sys.exit(f"There is no installer for {sys.platform}. Use `pip install .` instead.")
    os.umask(0o022)
    os.environ["TABLEKEEPER_HOME"] = str(WORK / "home")  # for the log of a program that fails
    system.check_tools()
    app_icons.write(ICONS)

    say("Freezing the program.")
    shutil.rmtree(FROZEN, ignore_errors=True)
    places = ("--distpath", FROZEN, "--workpath", WORK / "pyinstaller")
    options = ("--clean", "--noconfirm", "--log-level", "WARN", *places)
    call(sys.executable, "-m", "PyInstaller", *options, HERE / "tablekeeper.spec")

    say("Testing the frozen program.")
    call(system.PROGRAM, "self-test")
    if output(system.PROGRAM, "systems") != output(sys.executable, HERE / "launch.py", "systems"):
        sys.exit("The frozen program does not have the same games as the wheel.")

    say("Making the installer.")
    DIST.mkdir(exist_ok=True)
    for made in system.package():
        print(f"Made {made.relative_to(ROOT)} ({made.stat().st_size / 1e6:.1f} MB).")


if __name__ == "__main__":
    main()
