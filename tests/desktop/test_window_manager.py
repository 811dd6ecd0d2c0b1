"""The app under a window manager, which gives it a frame and a panel of 40 pixels."""

import shutil
import subprocess

import pytest

from support import one
from support.desktop import wait_until
from tablekeeper.engine.actions import records
from tablekeeper.gui.kit.preferences import Preferences

SETTINGS = """<openbox_config xmlns="http://openbox.org/3.4/rc">
<margins><bottom>40</bottom></margins></openbox_config>"""


@pytest.fixture
def display(tmp_path, monkeypatch):
    """A display of its own, since a window manager leaves its marks on one."""
    if not all(map(shutil.which, ("Xvfb", "xdotool", "openbox"))):
        pytest.skip("needs Xvfb, xdotool and openbox")
    (settings := tmp_path / "rc.xml").write_text(SETTINGS)
    with subprocess.Popen(
        ["Xvfb", "-displayfd", "1", "-screen", "0", "1366x768x24", "-nolisten", "tcp", "-noreset"],
        stdout=subprocess.PIPE,
        stderr=subprocess.DEVNULL,
        text=True,
    ) as server:
        monkeypatch.setenv("DISPLAY", name := f":{server.stdout.readline().strip()}")
        monkeypatch.setenv("XDG_CACHE_HOME", str(tmp_path))
        command = ["openbox", "--config-file", settings, "--startup", f"touch '{tmp_path}/up'"]
        with subprocess.Popen(command, stderr=subprocess.DEVNULL) as manager:
            try:
                wait_until((tmp_path / "up").exists, "the window manager")
                yield name
            finally:
                manager.terminate()
                server.terminate()


@pytest.mark.parametrize("size", ["100", "150"])
def test_results_are_typed_one_after_another_with_undo_in_sight(desktop, sample, size):
    Preferences().put("text_size", size)
    made = records.create(sample, "table", "Woods")
    desktop.start(sample.path)
    desktop.box("World")
    desktop.keys("ctrl+k")
    desktop.type("Woods\n")
    desktop.click("+ Add result")
    desktop.type("a bear\ntwo wolves\n\n\n")
    desktop.box("Remove result 3")
    _, top, _, height = desktop.box("Undo")
    assert top + height <= 768 - 40
    sample.refresh()
    assert [row["result"] for row in sample.get(made)["entries"]] == ["a bear", "two wolves", ""]


def test_a_dead_key_composes_in_a_popover(desktop, sample):
    desktop.environment["LC_ALL"] = "C.UTF-8"
    desktop.start(sample.path)
    desktop.box("World")
    desktop.keys("ctrl+l")
    desktop.box("Add")
    for key in ("F", "dead_acute", "e", "e", "Return"):
        desktop.keys(key)
    desktop.box("Undo")
    sample.refresh()
    assert one(sample, "Fée").kind == "clock"


def test_the_player_screen_leaves_the_keyboard_with_the_game_master(desktop, sample):
    desktop.start(sample.path)
    desktop.box("World")
    desktop.keys("ctrl+k")
    desktop.type("Player screen Open it\n")
    wait_until(lambda: "Player" in _window_names(), "the player screen")
    desktop.keys("ctrl+7")
    desktop.box("GM only")


def _window_names():
    found = ["xdotool", "search", "--onlyvisible", "--name", ".", "getwindowname", "%@"]
    return subprocess.run(found, capture_output=True, text=True, check=False).stdout
