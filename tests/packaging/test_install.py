import runpy
import subprocess
import sys
import zipfile
from pathlib import Path

import pytest

ROOT = Path(__file__).parents[2]
FOLDERS = ("engine", "gui", "icons", "resources")
BOOTSTRAP = runpy.run_path(str(ROOT / "packaging/bootstrap.py"))


@pytest.mark.parametrize(
    ("library", "package"),
    [
        ("libxcb-cursor.so.0", "libxcb-cursor0"),
        ("libEGL.so.1", "libegl1"),
        ("libxkbcommon-x11.so.0", "libxkbcommon-x11-0"),
        ("libX11-xcb.so.1", "libx11-xcb1"),
        ("libdbus-1.so.3", "libdbus-1-3"),
        ("libgthread-2.0.so.0", "libglib2.0-0"),
        ("libz.so.1", "zlib1g"),
        ("libgcc_s.so.1", "libgcc-s1"),
    ],
)
def test_missing_libraries_map_to_debian_packages(library, package):
    assert BOOTSTRAP["debian_package"](library) == package


def test_the_wheel_holds_every_file(tmp_path):
    source = tmp_path / "source"
    BOOTSTRAP["copy_source"](source)
    files = [path for folder in FOLDERS for path in (source / folder).rglob("*") if path.is_file()]
    build = "from setuptools import build_meta; build_meta.build_wheel('..')"
    subprocess.run([sys.executable, "-c", build], cwd=source, check=True, capture_output=True)
    with zipfile.ZipFile(next(tmp_path.glob("*.whl"))) as wheel:
        packed = {name for name in wheel.namelist() if name.startswith("tablekeeper/")}
    assert packed == {f"tablekeeper/{path.relative_to(source).as_posix()}" for path in files}
