"""The app as its own process on a private Xvfb, worked by xdotool's real pointer and keys."""

import json
import os
import shutil
import subprocess
import sys
import time
from pathlib import Path

import pytest


def wait_until(condition, what, seconds=20):
    end = time.monotonic() + seconds
    while not (result := condition()):
        assert time.monotonic() < end, f"gave up waiting for {what}"
        time.sleep(0.05)
    return result


class Desktop:
    def __init__(self, display, folder):
        self.environment = {
            **os.environ,
            "DISPLAY": display,
            "HOME": str(folder),
            "QT_QPA_PLATFORM": "xcb",
        }
        self.app = None

    def start(self, *arguments):
        probe = Path(__file__).with_name("probe.py")
        self.app = subprocess.Popen(
            [sys.executable, probe, *arguments],
            env=self.environment,
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            text=True,
        )

    def kill(self):
        """As a flat battery would."""
        if self.app:
            self.app.kill()
            self.app.communicate()
            self.app = None

    def boxes(self, name):
        self.app.stdin.write(f"{name}\n")
        self.app.stdin.flush()
        return json.loads(self.app.stdout.readline())

    def box(self, name, which=0):
        """Where a widget is, once it has appeared and stopped moving."""

        def steady():
            first = self.boxes(name)
            time.sleep(0.05)
            return first and first == self.boxes(name) and first

        return sorted(wait_until(steady, name), key=lambda box: (box[1], box[0]))[which]

    def point(self, name, across=0.5, down=0.5, which=0):
        x, y, width, height = self.box(name, which)
        return round(x + width * across), round(y + height * down)

    def do(self, *words):
        subprocess.run(["xdotool", *map(str, words)], env=self.environment, check=True)

    def click(self, name, across=0.5, down=0.5, which=0):
        self.do("mousemove", *self.point(name, across, down, which), "click", 1, "sleep", 0.1)

    def keys(self, *keys):
        self.do("key", *keys, "sleep", 0.1)

    def type(self, text):
        self.do("type", "--", text.replace("\n", "\r"))

    def lift(self, start, end):
        """Press at one point and carry to another, without letting go."""
        self.do("mousemove", *start, "mousedown", 1, "sleep", 0.1)
        for share in (0.25, 0.5, 0.75, 1):
            point = (round(a + (b - a) * share) for a, b in zip(start, end, strict=True))
            self.do("mousemove", *point, "sleep", 0.08)
        self.do("mousemove_relative", 1, 0, "sleep", 0.1)

    def release(self):
        self.do("mouseup", 1, "sleep", 0.2)


@pytest.fixture(scope="session")
def display():
    if not (shutil.which("Xvfb") and shutil.which("xdotool")):
        if os.environ.get("CI") and sys.platform == "linux":
            pytest.fail("Xvfb and xdotool are not installed")
        pytest.skip("needs Xvfb and xdotool")
    with subprocess.Popen(
        ["Xvfb", "-displayfd", "1", "-screen", "0", "1366x768x24", "-nolisten", "tcp", "-noreset"],
        stdout=subprocess.PIPE,
        stderr=subprocess.DEVNULL,
        text=True,
    ) as server:
        yield f":{server.stdout.readline().strip()}"
        server.terminate()


@pytest.fixture
def desktop(display, tmp_path, home):
    made = Desktop(display, tmp_path)
    yield made
    made.do("mouseup", 1, "keyup", "shift")
    made.kill()
    log = home / "logs" / "tablekeeper.log"
    assert not log.exists(), log.read_text()
