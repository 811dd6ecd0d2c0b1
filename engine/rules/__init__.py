"""What all games share. Rules read a campaign and propose; they never write. Private."""

from typing import TYPE_CHECKING

from tablekeeper.engine.base import lazy_modules

if not TYPE_CHECKING:
    __getattr__ = lazy_modules.of(__name__)
