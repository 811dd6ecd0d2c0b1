import pytest

from support.fights import Fight
from tablekeeper.engine.actions import library, records
from tablekeeper.engine.base.text import signed
from tablekeeper.engine.cards import content, trait_cards, trait_lists
from tablekeeper.engine.cards.blocks import Boxes, Entries
from tablekeeper.engine.exchange.importing.samples import new_campaign
from tablekeeper.engine.rules.combat import lasting
from tablekeeper.engine.rules.core.players.player_view import PlayerView
from tablekeeper.engine.rules.core.sheet import Sheet


@pytest.fixture
def fight(tmp_path):
    with new_campaign(tmp_path / "sample.tablekeeper", "age", sample=True) as campaign:
        yield Fight(campaign)


def printed(sheet):
    card = content.card(sheet.reader, sheet.record)
    lists = (each for each in (*card.blocks, *card.back) if isinstance(each, Entries))
    return {entry.name: entry for each in lists for entry in each.entries}


def rows(fight, list_id):
    """Yield everyone's name, each of their rows, and what their card says of it."""
    for record in fight.campaign.records(["character", "npc"]):
        sheet = fight[record.name]
        for trait in trait_lists.traits(sheet, sheet.kind.fields[list_id]):
            yield record.name, trait, printed(sheet)[trait.name]


def test_every_attack_prints_what_is_rolled(fight):
    library.bring(fight.campaign, "kravunn")
    for name, trait, entry in list(rows(fight, "attacks")):
        to_hit, damage, *_ = entry.figure.split()
        foe = "Kedar" if "Brunna" in name else "Brunna"
        assert to_hit == signed(
            fight.plan(name, "attack", attack=trait.id, foe=foe).inputs["bonus"]
        )
        fight.roll(name, "attack", [6, 5, 4], attack=trait.id, foe=foe)
        assert fight.offers["damage"].label == f"Damage {damage}"


def test_every_spell_prints_what_is_rolled(fight):
    for name, trait, entry in rows(fight, "spells"):
        plan = fight.plan(name, "cast", spell=trait.id)
        bonus, target = signed(plan.inputs["bonus"]), plan.inputs["target"]
        assert entry.figure == f"{bonus} vs {target} · {plan.about['paid']} MP"
        assert (f"spellpower {plan.about['spellpower']}" in entry.detail) == bool(trait.row["test"])


def test_every_focus_prints_what_is_rolled(fight):
    for name, trait, entry in rows(fight, "focuses"):
        assert entry.figure == signed(fight.plan(name, "test", ability=trait.id).inputs["bonus"])


def test_figures_worked_out_from_the_rules(fight):
    # Fighting 4 and the focus; Strength 3 and the Honor Guard's 2.
    assert printed(fight["Brunna"])["War hammer"].figure == "+6  2d6+5"
    ilse = printed(fight["Ilse"])
    assert ilse["Arcane blast"].figure == "+4  1d6 pen."
    # Intelligence 4 and the focus; 4 MP and 1 strain; 10, Willpower 3, the focus and a tattoo.
    assert ilse["Wither"].figure == "+6 vs 12 · 5 MP"
    assert ilse["Wither"].detail == "1d6+3 pen.; spellpower 17, 1d6 if resisted"
    assert printed(fight["Kedar"])["Pierce Armor"].figure == "1 SP"


def test_money_and_armor_are_on_the_card(fight):
    sheet = fight["Brunna"]
    badges = content.card(sheet.reader, sheet.record).badges
    assert [(each.label, each.value) for each in badges] == [("Def", "13"), ("Armor", "7")]
    assert {"40 sp", "Heavy mail", "Medium shield"} <= set(printed(sheet))


def test_a_device_counts_where_the_house_rule_says(age):
    age.rules(arcane_devices="bonus")
    mage = age.hero(intelligence=2, arcane_device=True, spells=age.ready("spells", "Ember Dart"))
    entry = printed(age[mage])["Ember Dart"]
    assert entry.figure == "+3 vs 11 · 3 MP"
    assert entry.detail == "2d6+2; spellpower 10, 1d6+2 if resisted"


def test_what_will_run_out_is_not_printed(fight):
    before, brunna = printed(fight["Brunna"]), fight["Brunna"].record
    passing = [lasting.add(brunna, "Luck", to, 2, until="scene").row for to in ("attack", "damage")]
    records.set_field(fight.campaign, brunna.id, lasting.FIELD, passing)
    assert printed(fight["Brunna"]) == before


def test_odd_rows_print_as_they_are_written(age):
    hero = age.hero(
        attacks=[{"name": "Net", "damage": "entangles"}, {"name": "Glare"}, {"damage": "1d6"}],
        spells=[{"name": "Hex", "damage": "some", "healing": "1d0"}],
        focuses=[{"name": "Juggling"}, {"bonus": "3"}],
        favored_stunts=[{"name": "Pirouette"}],
    )
    found = printed(age[hero])
    assert (found["Net"].detail, found["Glare"].figure) == ("entangles", "+0")
    assert (found["Hex"].detail, found["Juggling"].figure) == ("some; heals 1d0", "ability +2")


def test_players_get_the_same_figures(fight):
    view = PlayerView(fight.campaign)
    for record in view.records(["character"]):
        assert printed(Sheet(view, record)) == printed(fight[record.name])
        assert list(trait_cards.trait_cards(Sheet(view, record)))


@pytest.mark.parametrize("kind", ["character", "npc"])
def test_magic_points_have_boxes_for_those_who_have_any(fight, kind):
    def boxes(values):
        made = fight.campaign.get(records.create(fight.campaign, kind, "Mab", values))
        blocks = content.card(fight.campaign, made).blocks
        return [it for it in blocks if isinstance(it, Boxes) and it.label == "MP"]

    assert boxes({"magic_points_max": 12, "magic_points": 9}) == [Boxes("MP", 3, 12, "9 / 12")]
    assert boxes({}) == []
