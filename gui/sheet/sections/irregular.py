"""The line on a character's sheet that says which rules it breaks."""

from tablekeeper.engine.actions import characters
from tablekeeper.engine.campaign import Campaign
from tablekeeper.engine.model.records import Record
from tablekeeper.engine.rules.core.sheet import Sheet
from tablekeeper.engine.rules.creation import irregular
from tablekeeper.gui.models.sheet import SheetModel
from tablekeeper.gui.sheet.sections.notice import Notice


def irregular_line(model: SheetModel) -> Notice:
    tip = "Stop showing this. Whatever else becomes irregular is still shown"
    return Notice(model, _broken_rules, _allow, "Allow it", tip)


def _broken_rules(campaign: Campaign, record: Record) -> str:
    found = irregular.of(Sheet(campaign, record))
    return f"Irregular: {' '.join(found)}" if found else ""


def _allow(campaign: Campaign, record_id: str) -> None:
    characters.allow(campaign, record_id)  # named only now, so that starting leaves it unread
