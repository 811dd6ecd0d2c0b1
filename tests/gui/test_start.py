"""A start loads only what its first page needs."""

import json
import os
import subprocess
import sys

from tablekeeper import engine

START = """
import json, os, sys
from tablekeeper.gui import commands
from tablekeeper.gui.main import main

def application(**how):
    app = make(**how)
    app.exec = report
    return app

def report():
    from PySide6 import QtGui, QtWidgets
    for _ in range(3):
        QtWidgets.QApplication.processEvents()
    (window,) = (it for it in QtWidgets.QApplication.topLevelWidgets() if hasattr(it, "workspace"))
    loaded = [*sys.modules, *vars(QtWidgets), *vars(QtGui)]
    print(json.dumps([window.workspace.page.id, loaded]), flush=True)
    os._exit(0)

commands._read_ahead = lambda _: None
make, commands.application = commands.application, application
main(sys.argv[1:])
"""
SLOW_LIBRARIES = {"numpy", "networkx", "pyqtgraph", "tomli", "tomlkit", "PIL", "regex"}
SLOW_CLASSES = {"QStyle", "QAccessible", "QFileDialog", "QWizard"}
"""PySide makes a class, and all its enums, when it is first named. It makes QWizard, with every
other widget, when it meets a plain widget that it did not make."""


def test_the_first_page_loads_nothing_slow(tmp_path):
    engine.new_campaign(path := tmp_path / "night.tablekeeper", sample=True)
    alone = {"QT_QPA_PLATFORM": "offscreen", "TABLEKEEPER_HOME": str(tmp_path / "home")}
    done = subprocess.run(
        [sys.executable, "-c", START, path], env=os.environ | alone, capture_output=True, check=True
    )
    page, loaded = json.loads(done.stdout)
    assert page == "cast"
    assert {"peewee", "QListView"} <= set(loaded)
    assert not set(loaded) & (SLOW_LIBRARIES | SLOW_CLASSES)
