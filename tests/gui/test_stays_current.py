"""Models read again only when told to, so after any actions they must still equal fresh ones."""

import random
import shutil
from collections import Counter
from contextlib import suppress

import pytest
from PySide6.QtWidgets import QAbstractButton, QLabel, QLineEdit, QTextEdit, QWidget

from tablekeeper.engine.actions import clocks, gear, journal, nights, play, records, trash
from tablekeeper.engine.base.errors import Refusal
from tablekeeper.engine.model.fields import Track
from tablekeeper.engine.rules.core.sheet import Sheet
from tablekeeper.gui.features.combat.fight_odds import FightLine
from tablekeeper.gui.features.gear.section import GearSection
from tablekeeper.gui.models.campaign_model import CampaignModel
from tablekeeper.gui.models.sheet import SheetModel

PAGES = ("table", "missions", "cast", "gear", "clocks", "lore", "journal")


def act(campaign, chance):
    def some(*kinds):
        return chance.choice(campaign.records(kinds or None)).id

    def nudge():
        sheet = campaign.sheet(some("character", "npc"))
        numbers = [each.id for each in sheet.kind.tracks if isinstance(each, Track)] or ["purse"]
        records.change(campaign, sheet.record.id, chance.choice(numbers), chance.choice((1, -1)))

    def roll():
        sheet = campaign.sheet(some("character"))
        play.roll(campaign, sheet.record.id, sheet.rolls[0], {}, seed=chance.randrange(99))

    actions = [
        *[nudge, roll, campaign.undo] * 2,
        campaign.redo,
        lambda: records.rename(campaign, some(), f"Name {chance.randrange(99)}"),
        lambda: records.create(campaign, chance.choice(("npc", "lore", "clock", "character"))),
        lambda: records.delete(campaign, [some()]),
        lambda: records.tag(campaign, [some()], chance.choice("ab")),
        lambda: records.set_visibility(campaign, [some()], chance.choice(("hidden", "public"))),
        lambda: records.set_field(campaign, some(), "notes", f"[[{campaign.get(some()).name}]]"),
        lambda: gear.give(campaign, some("item"), chance.choice((some("character"), None))),
        lambda: clocks.tick(campaign, some("clock")),
        lambda: journal.note(campaign, f"Saw [[{campaign.get(some()).name}]]"),
        lambda: trash.restore(campaign, chance.choice(campaign.trashed()).id),
        lambda: nights.end(campaign) if campaign.setting("night") else nights.start(campaign),
    ]
    with suppress(Refusal, IndexError):
        chance.choice(actions)()


def words_on(user, page_id):
    """Count what a page's visible widgets say, to the eye and to a screen reader."""
    page = user.window.workspace.open(page_id)
    for section in page.findChildren(GearSection):
        section._unfold()  # one that has been open stays open
    user.qtbot.wait(40)  # the clocks' forecasts follow the first paint
    user.settle()
    found = Counter()
    for each in filter(QWidget.isVisible, page.findChildren(QWidget)):
        if isinstance(each, FightLine):  # a thread fills it in when it is ready
            continue
        written = isinstance(each, QLabel | QAbstractButton | QLineEdit)
        text = each.text() if written else isinstance(each, QTextEdit) and each.toPlainText()
        found[text or "", each.accessibleName(), each.accessibleDescription()] += 1
    found.pop(("", "", ""), None)
    return found


@pytest.mark.parametrize(("game", "seed"), [("operative", 1), ("genesys", 2), ("age", 1)])
def test_after_random_actions_every_page_equals_a_fresh_one(open_sample, open_window, game, seed):
    user, chance = open_sample(game), random.Random(f"{game}{seed}")
    space = user.window.workspace
    for page_id in PAGES:
        space.open(page_id)
    for _ in range(20):
        page = space.open(chance.choice(PAGES))
        for _ in range(3):
            act(user.campaign, chance)
        user.settle()
        models = [*page.findChildren(CampaignModel), *space.dock.findChildren(CampaignModel)]
        assert [type(each) for each in models if each.rows != list(each.read())] == []
    lived_in = {page_id: words_on(user, page_id) for page_id in PAGES}
    user.campaign.keep_remembered()
    copy = shutil.copy(user.campaign.path, user.campaign.path.with_stem("copy"))
    fresh = open_window(copy)
    for page_id in PAGES:
        assert lived_in[page_id] == words_on(fresh, page_id), page_id


def test_an_edit_elsewhere_does_not_read_the_open_sheet_again(user, monkeypatch):
    page, reads = user.go("Dov Arendt"), []
    read = SheetModel.read
    monkeypatch.setattr(SheetModel, "read", lambda model: reads.append(model) or read(model))
    records.set_field(user.campaign, user.campaign.named("Piet Osei")[0].id, "notes", "Gone")
    assert page.sheet.model not in reads
    records.set_field(user.campaign, page.sheet.record_id, "stress", 5)
    assert reads.count(page.sheet.model) == 1
    assert Sheet(user.campaign, page.sheet.model.record)["stress"] == 5
