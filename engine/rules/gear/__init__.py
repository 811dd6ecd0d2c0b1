"""Items and packs: carrying, wielding, money, trade, supplies, damage and crafting."""

from typing import TYPE_CHECKING

from tablekeeper.engine.base import lazy_modules

if not TYPE_CHECKING:
    __getattr__ = lazy_modules.of(__name__)
