"""Runs the app, and says where a widget is whenever its accessible name comes on standard input."""

import json
import sys

from PySide6.QtCore import QPoint, QSocketNotifier
from PySide6.QtWidgets import QApplication, QLabel, QWidget

from tablekeeper.gui import commands
from tablekeeper.gui.main import main


def answer():
    name = sys.stdin.readline()
    if not name:
        QApplication.quit()
        return
    windows = [each for each in QApplication.topLevelWidgets() if each.isVisible()]
    front = QApplication.activeModalWidget() or next(
        filter(lambda w: w.inherits("QMainWindow"), windows), None
    )
    if front and QApplication.activeWindow() is not front:
        front.activateWindow()  # there is no window manager to do it
    scope = QApplication.activePopupWidget() or front
    found = []
    for widget in scope.findChildren(QWidget) if scope and QApplication.activeWindow() else ():
        text = widget.text() if isinstance(widget, QLabel) else ""
        if widget.isVisible() and name.strip() in (
            widget.accessibleName(),
            widget.accessibleDescription(),
            widget.objectName(),
            text,
        ):
            corner = widget.mapToGlobal(QPoint())
            found.append([corner.x(), corner.y(), widget.width(), widget.height()])
    print(json.dumps(found), flush=True)


if __name__ == "__main__":
    commands.application(display=True)
    notifier = QSocketNotifier(sys.stdin.fileno(), QSocketNotifier.Type.Read)
    notifier.activated.connect(answer)
    sys.exit(main())
