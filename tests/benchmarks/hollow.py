"""The first page with none of our code behind it, to learn what Qt and the libraries cost.

`describe` notes which libraries a real start has loaded, and its widgets. `build` loads the same
libraries and makes plain Qt widgets in the same places, with the same words, typeface and style
sheet. It reads no campaign, lays nothing out and paints no icon, so it errs on the low side.
"""

import json
import sys
from contextlib import suppress
from importlib import import_module


def describe(window, path):
    from PySide6.QtWidgets import QApplication, QWidget

    from tablekeeper.gui.kit import fonts

    def widget(each):
        plain = next(it for it in type(each).__mro__ if it.__module__ == "PySide6.QtWidgets")
        inside = [it for it in each.children() if isinstance(it, QWidget) and not it.isWindow()]
        words = each.text() if hasattr(plain, "setText") and hasattr(plain, "text") else ""
        look = [each.property("role") or "", words, each.geometry().getRect(), each.isHidden()]
        return [plain.__name__, *look, list(map(widget, filter(_is_ours, inside)))]

    ours = [vars(module) for name, module in sys.modules.items() if _is_read(name, module)]
    used = {it for names in ours for it in names.values() if issubclass(type(it), type)}
    found = {
        "modules": [name for name in sys.modules if not name.startswith("tablekeeper")],
        "classes": [(it.__module__, it.__name__) for it in used if "PySide6" in it.__module__],
        "fonts": list(map(str, fonts.files())),
        "family": fonts.FAMILY,
        "style": QApplication.instance().styleSheet(),
        "window": widget(window),
    }
    with open(path, "w") as file:  # noqa: PTH123
        json.dump(found, file)


def _is_read(name, module):
    return name.startswith("tablekeeper") and type(module) is type(sys)


def _is_ours(widget):
    """Qt makes the parts of a scroll area or a combo box by itself."""
    return not widget.objectName().startswith("qt_scrollarea_") or "viewport" in widget.objectName()


def build(path):
    """Return the application and its window."""
    import builtins
    import gc

    gc.disable()
    from PySide6 import QtGui, QtWidgets

    builtins.__import__ = getattr(builtins, "__orig_import__", builtins.__import__)
    with open(path) as file:  # noqa: PTH123
        found = json.load(file)
    for name in found["modules"]:
        with suppress(ImportError):  # a few are made by others, and have no file
            import_module(name)
    for module, name in found["classes"]:
        getattr(sys.modules[module], name, None)
    app = QtWidgets.QApplication(["hollow", "-style", "fusion"])
    for font in found["fonts"]:
        QtGui.QFontDatabase.addApplicationFont(font)
    app.setFont(QtGui.QFont(found["family"], 10))

    def widget(parent, kind, role, words, place, hidden, inside):
        made = getattr(QtWidgets, kind.replace("QAbstractButton", "QPushButton"))(parent)
        made.setProperty("role", role)
        made.setGeometry(*place)
        if words:
            made.setText(words)
        if hidden:
            made.hide()
        for each in inside:
            widget(made, *each)
        return made

    window = widget(None, *found["window"])
    app.setStyleSheet(found["style"])
    return app, window
