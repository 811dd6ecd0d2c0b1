"""The journal, and starting and ending a game night."""

from typing import TYPE_CHECKING

from tablekeeper.engine.base import lazy_modules

if not TYPE_CHECKING:
    __getattr__ = lazy_modules.of(__name__)
