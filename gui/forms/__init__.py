"""Editors for fields, and the forms, prompts and offers that are made of them."""

from typing import TYPE_CHECKING

from tablekeeper.engine.base import lazy_modules

if not TYPE_CHECKING:
    __getattr__ = lazy_modules.of(__name__)
