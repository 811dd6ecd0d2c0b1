"""What every rule stands on: the game, sheets, rolls, offers, the journal and the players' view."""

from typing import TYPE_CHECKING

from tablekeeper.engine.base import lazy_modules

if not TYPE_CHECKING:
    __getattr__ = lazy_modules.of(__name__)
