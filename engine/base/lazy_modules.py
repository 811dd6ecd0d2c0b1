"""Lets a package hand out its modules unread, so that starting imports only what it uses."""

import sys
from collections.abc import Callable
from importlib import import_module
from importlib.util import find_spec
from types import ModuleType

_unread: dict[str, "_StandIn"] = {}


class _StandIn:
    """Stands for a module until something in it is used. The module then takes its place.

    The standard `LazyLoader` would show a second thread a module that is half run.
    """

    __slots__ = ("_module_name",)
    _module_name: str

    def __init__(self, name: str) -> None:
        object.__setattr__(self, "_module_name", name)

    def __getattr__(self, name: str) -> object:
        module = import_module(self._module_name)
        scope = sys._getframe(1).f_globals
        scope.update({key: module for key, value in scope.copy().items() if value is self})
        return getattr(module, name)

    def __setattr__(self, name: str, value: object) -> None:
        setattr(import_module(self._module_name), name, value)


def of(package: str) -> Callable[[str], ModuleType | _StandIn]:
    """Return a `__getattr__` for a package. `from package import module` then runs the module
    only when something in it is first used."""

    def module_named(name: str) -> ModuleType | _StandIn:
        if (whole := f"{package}.{name}") not in _unread:
            if name.startswith("_") or find_spec(whole) is None:
                raise AttributeError(f"module {package!r} has no attribute {name!r}")
            _unread[whole] = _StandIn(whole)
        return _unread[whole]

    return module_named


def read_one() -> bool:
    """Run one module that has been handed out, ahead of its use. Return whether there was one."""
    name = next((each for each in list(_unread) if each not in sys.modules), None)
    return bool(name and import_module(name))
