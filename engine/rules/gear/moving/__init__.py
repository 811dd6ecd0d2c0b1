"""What would happen if gear were let go somewhere, and how that is told."""

from typing import TYPE_CHECKING

from tablekeeper.engine.base import lazy_modules

if not TYPE_CHECKING:
    __getattr__ = lazy_modules.of(__name__)
