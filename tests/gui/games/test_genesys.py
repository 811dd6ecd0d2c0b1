import pytest
from PySide6.QtWidgets import QAbstractButton, QLabel, QWidget

from support import one
from tablekeeper.engine.actions import records
from tablekeeper.gui.features.party.member_cards import MemberCard
from tablekeeper.gui.sheet.sheet_view import SheetView


def test_a_weapon_is_clicked_its_symbols_typed_and_spent(open_sample):
    user = open_sample("genesys")
    user.go("Bram Okonkwo")
    user.click("Cargo hook 3")
    user.session.roll.answer("foe", one(user.campaign, "Dace Holloway").id)
    user.throw("ss a t ft sa !")
    assert user.find("Proficiency, d12 showing triumph")
    user.throw("2s 2a")
    user.click("Deal 9 damage")
    user.click("Knockdown · 2")
    dace = one(user.campaign, "Dace Holloway")
    assert (dace["wounds"], dace["lasting"][0]["name"]) == (6, "Prone")
    assert not user.all("Hinder target · 2")


@pytest.mark.parametrize(
    ("name", "word"), [("Pier guards", "Defeated"), ("Ines Calloway", "Incapacitated")]
)
def test_one_who_is_out_is_said_to_be_so_once(open_sample, name, word):
    user = open_sample("genesys")
    record = one(user.campaign, name)
    user.session.run(records.set_field, record.id, "wounds", 40)
    user.go(name)
    card = MemberCard(user.session, user.campaign.get(record.id))
    sheet = next(each for each in user.window.findChildren(SheetView) if each.isVisible())
    for holder in (card, sheet):
        shown = (each for each in holder.findChildren(QWidget) if each.isVisibleTo(holder))
        texts = [each.text() for each in shown if isinstance(each, QLabel | QAbstractButton)]
        assert sum(word in text for text in texts) == 1
