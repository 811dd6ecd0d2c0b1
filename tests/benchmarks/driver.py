"""Opens the window as the command does, does one task in it, and prints what it measured.

Time to start runs from the launch of the process to the first turn of the event loop after the
window has been painted. A response runs from an input event until the window has been repainted.
Memory is the resident size.
"""

import json
import os
import sys
import time

found = {}


def memory():
    if sys.platform != "linux":
        import resource  # its peak, which is the nearest that other systems offer

        return resource.getrusage(resource.RUSAGE_SELF).ru_maxrss / 2**20
    with open("/proc/self/statm") as file:  # noqa: PTH123
        return int(file.read().split()[1]) * os.sysconf("SC_PAGE_SIZE") / 2**20


def when_painted(app, window, then):
    from PySide6.QtCore import QEvent, QObject, QTimer

    class Watcher(QObject):
        def eventFilter(self, watched, event):
            if event.type() == QEvent.Type.Paint:
                window.removeEventFilter(self)
                QTimer.singleShot(0, finish)
            return False

    def finish():
        found["painted"] = time.time()
        try:
            then()
            print(json.dumps(found), flush=True)
        except BaseException:
            sys.excepthook = sys.__excepthook__
            sys.excepthook(*sys.exc_info())
            os._exit(1)
        os._exit(0)

    window.installEventFilter(Watcher(window))


def empty():
    from PySide6.QtWidgets import QApplication, QMainWindow

    app, window = QApplication([]), QMainWindow()
    window.resize(1366, 768)
    when_painted(app, window, lambda: found.update(memory=memory()))
    window.show()
    app.exec()


def hollow(path):
    from hollow import build

    app, window = build(f"{path}.json")
    when_painted(app, window, lambda: None)
    window.show()
    app.exec()


def real(task, path):
    from tablekeeper.gui import commands
    from tablekeeper.gui.main import main

    def then(window):
        assert window.workspace, "The campaign did not open."
        if task == "describe":
            from hollow import describe

            describe(window, f"{path}.json")
        elif task != "start":
            import tasks

            found.update(getattr(tasks, task)(tasks.Hands(window), memory))

    def application(**how):
        """Have the event loop watched. Importing Qt any sooner would slow the imports after it."""
        app = make(**how)
        loop = app.exec

        def run():
            window = next(each for each in app.topLevelWidgets() if hasattr(each, "workspace"))
            when_painted(app, window, lambda: then(window))
            loop()

        app.exec = run
        return app

    make, commands.application = commands.application, application
    main([path])


if __name__ == "__main__":
    if sys.argv[1] == "empty":
        empty()
    elif sys.argv[1] == "hollow":
        hollow(sys.argv[2])
    else:
        real(*sys.argv[1:])
