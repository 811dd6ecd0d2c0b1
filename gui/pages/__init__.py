"""The pages on the rail. Each is imported and built on the first visit."""

from importlib import import_module
from typing import NamedTuple

from tablekeeper.gui.pages.page import Page


class Listed(NamedTuple):
    id: str
    """Also the name of its icon and its manual topic, and what a kind's `page` names."""
    title: str
    module: str
    name: str

    def load(self) -> type[Page]:
        page: type[Page] = getattr(import_module(f"{__name__}.{self.module}"), self.name)
        return page


PAGES = {
    each.id: each
    for each in (
        Listed("table", "Table", "table", "TablePage"),
        Listed("missions", "Missions", "missions", "MissionsPage"),
        Listed("cast", "Cast", "cast", "CastPage"),
        Listed("gear", "Gear", "gear", "GearPage"),
        Listed("clocks", "Clocks", "clocks", "ClocksPage"),
        Listed("lore", "World", "world", "WorldPage"),
        Listed("journal", "Journal", "journal", "JournalPage"),
        Listed("print", "Print", "printing", "PrintPage"),
        Listed("odds", "Odds", "odds", "OddsPage"),
    )
}
