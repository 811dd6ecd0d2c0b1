"""Set Tablekeeper up in .venv, if that is needed, and then:

python3 packaging/bootstrap.py            open the window
python3 packaging/bootstrap.py run ARGS   run `tablekeeper ARGS`
python3 packaging/bootstrap.py test ARGS  run the tests
"""

from __future__ import annotations

import hashlib
import os
import re
import shutil
import subprocess
import sys
from pathlib import Path

ROOT = Path(__file__).resolve().parent.parent
VENV = ROOT / ".venv"
SCRIPTS = VENV / ("Scripts" if os.name == "nt" else "bin")
PYTHON = SCRIPTS / ("python.exe" if os.name == "nt" else "python")


def say(words: str) -> None:
    print(words, file=sys.stderr)


def run(*command: object) -> bool:
    """Set-up talks on standard error, so that a command's own output can be piped."""
    return subprocess.run([str(part) for part in command], stdout=sys.stderr).returncode == 0


def works(*command: object) -> bool:
    try:
        return not subprocess.run([str(part) for part in command], capture_output=True).returncode
    except OSError:
        return False


def install(*, tests: bool) -> None:
    if not works(PYTHON, "-c", "import pip"):
        if not works(sys.executable, "-c", "import ensurepip"):
            version = f"{sys.version_info.major}.{sys.version_info.minor}"
            add_system_packages("Python's venv module", [f"python{version}-venv"], [])
        if not run(sys.executable, "-m", "venv", "--clear", VENV):
            sys.exit(f"Could not make {VENV}.")
    stamp = VENV / "installed"
    wanted = hashlib.sha256((ROOT / "pyproject.toml").read_bytes() + bytes(ROOT)).hexdigest()
    enough = [f"{wanted} dev"] if tests else [f"{wanted} dev", wanted]
    if not stamp.exists() or stamp.read_text() not in enough:
        say("Installing Tablekeeper and what it needs in .venv. This takes a minute, once.")
        target = f"{ROOT}[dev]" if tests else ROOT
        if not run(
            PYTHON, "-m", "pip", "install", "-q", "--disable-pip-version-check", "-e", target
        ):
            sys.exit("The installation failed: pip says why above.")
        stamp.write_text(enough[-1])


def missing_libraries() -> list[str]:
    """The system libraries that Qt's window and printing need on Linux, and cannot find."""
    qt = next(VENV.glob("lib/python*/site-packages/PySide6/Qt"), None)
    if sys.platform != "linux" or qt is None or not shutil.which("ldd"):
        return []
    parts = [qt / "plugins/platforms/libqxcb.so", qt / "lib/libQt6PrintSupport.so.6"]
    report = subprocess.run(["ldd", *parts], capture_output=True, text=True).stdout
    return sorted(set(re.findall(r"(\S+) => not found", report)))


def debian_package(library: str) -> str:
    """Debian names a package after its library: libxcb-cursor.so.0 is in libxcb-cursor0."""
    name, _, version = library.lower().replace("_", "-").partition(".so.")
    if name in ("libglib-2.0", "libgthread-2.0"):
        return "libglib2.0-0"
    return f"{name}{'-' if name[-1].isdigit() else ''}{version}"


def add_system_packages(what: str, debian: list[str], rpm: list[str]) -> None:
    say(f"This machine lacks {what}.")
    if shutil.which("apt-get"):
        steps = [
            ["apt-get", "update"],
            ["apt-get", "install", "-y", "--no-install-recommends", *debian],
        ]
    elif rpm and (tool := shutil.which("dnf") or shutil.which("zypper")):
        steps = [[tool, "install", "-y", *rpm]]
    else:
        say("Install that with your package manager.")
        return
    if os.geteuid() != 0:
        steps = [["sudo", *step] for step in steps]
        say(f"To install it: {' '.join(steps[-1])}\nRun that now? [y/N]")
        if not sys.stdin.isatty() or not input().strip().lower().startswith("y"):
            return
    for step in steps:
        run(*step)


def main(arguments: list[str]) -> int:
    verb, *rest = arguments or ["run"]
    if verb not in ("run", "test"):
        say(str(__doc__))
        return 0 if verb in ("-h", "--help") else 2
    install(tests=verb == "test")
    if missing := missing_libraries():
        debian = sorted(set(map(debian_package, missing)))
        rpm = [f"{library}()(64bit)" for library in missing]
        add_system_packages(f"libraries that Qt needs: {', '.join(missing)}", debian, rpm)
    try:
        if verb == "test":
            return subprocess.run([SCRIPTS / "pytest", *rest], cwd=ROOT).returncode
        return subprocess.run([SCRIPTS / "tablekeeper", *rest]).returncode
    except KeyboardInterrupt:
        return 130


if __name__ == "__main__":
    if sys.version_info < (3, 11):  # noqa: UP036
        sys.exit("Tablekeeper needs Python 3.11 or newer.")
    sys.exit(main(sys.argv[1:]))
