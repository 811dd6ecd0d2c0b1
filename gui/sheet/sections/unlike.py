"""The line on a foe's sheet that offers to pass its changes on to the rest of its group."""

from tablekeeper.engine.actions import fellows
from tablekeeper.engine.base.text import counted, listed
from tablekeeper.engine.campaign import Campaign
from tablekeeper.engine.model.records import Record
from tablekeeper.engine.rules.combat import alike
from tablekeeper.gui.models.sheet import SheetModel
from tablekeeper.gui.sheet.sections.notice import Notice

_MOST_NAMED = 4


def unlike_line(model: SheetModel) -> Notice:
    tip = "They get its statistics and gear, and keep their names and notes"
    return Notice(model, _differences, fellows.make_alike, "Make them like this", tip)


def _differences(campaign: Campaign, record: Record) -> str:
    if not (found := alike.differences(campaign, record)):
        return ""
    named = found[:_MOST_NAMED] + ["more"] * bool(found[_MOST_NAMED:])
    others = counted(len(alike.fellows(campaign, record)), "other")
    return f"It differs from the {others} of its group in {listed(named)}."
