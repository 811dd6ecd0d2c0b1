import pytest

from support import one
from tablekeeper.engine import import_records, new_campaign
from tablekeeper.engine.actions import drafts, gear, library, play, records, settings, trade
from tablekeeper.engine.campaign import Campaign
from tablekeeper.engine.rules.gear import appearance, burden, equipment, items, money, packs
from tablekeeper.engine.rules.gear.moving.drops import Target
from tablekeeper.engine.rules.gear.views import Role, Slot


@pytest.fixture(params=[True, False], ids=["with Burden", "without"])
def either(request, campaign):
    assert burden.is_on(campaign)
    settings.put(campaign, "burden_rules", request.param)
    return request.param


def test_every_feature_is_there_and_each_price_is_labelled_as_ours(campaign):
    priced = [each for each in library.entries(campaign, "item") if each["price"]]
    assert (campaign.system.withheld, len(priced) >= 30) == ({}, True)
    assert all(each["our_figures"] == "price" and items.tags(each) for each in priced)


def test_off_road_is_neither_offered_nor_drafted_as_a_reward(campaign):
    assert "Off-road" not in [each.name for each in library.entries(campaign, "item")]
    mission = drafts.mission(campaign)
    with campaign.step("Reroll"):
        for _ in range(60):
            drafts.reroll(campaign, mission, "rewards")
            (reward,) = (each for each in campaign.children(mission) if each.kind == "item")
            assert reward["shape"] != "none"


def test_off_road_is_still_imported_by_name_and_can_be_moved(tmp_path):
    new_campaign(path := tmp_path / "spies.tablekeeper")
    van = {"id": "van", "kind": "vehicle", "name": "Van"}
    assert import_records(path, [van, {"kind": "item", "name": "off-road", "parent": "van"}]) == []
    with Campaign(path) as campaign:
        tag = one(campaign, "off-road")
        assert (tag["shape"], items.tags(tag)) == ("none", ["Mobility"])
        gear.put(campaign, tag.id, Target(None))
        records.delete(campaign, [tag.id])


def test_gear_is_one_step_easier_in_hand_or_packed(agent, campaign, either):
    pistol = gear.give(campaign, "holdout_pistol", agent.id)
    packed = agent.plan(gear=[pistol]).inputs
    gear.wield(campaign, pistol, agent.id)
    assert (agent.plan(gear=[pistol]).inputs, packed["steps"]) == (packed, -1)
    assert not campaign.get(pistol).cells
    assert equipment.label(campaign.system, Slot.HAND) == "In hand"


def test_worn_armour_takes_a_blow_before_a_spare(agent, campaign, either):
    spare = gear.give(campaign, "light_body_armour", agent.id)
    worn = gear.put(campaign, "medium_body_armour", Target(agent.id, slot=Slot.BODY))
    left = []
    for _ in range(3):
        agent.roll([4, 4])
        agent.take("Armour: Position")
        left.append((campaign.get(worn)["charges"], campaign.get(spare)["charges"]))
    assert (left, agent["wounds"]) == ([(1, 1), (0, 1), (0, 0)], 0)


def test_what_is_spent_leaves_the_hand_and_a_refit_restores_it(agent, campaign, either):
    charge = gear.put(campaign, "cutting_charge", Target(agent.id, slot=Slot.HAND))
    agent.roll([6, 6], gear=[charge])
    assert (agent["heat"], equipment.in_use(campaign, campaign.get(agent.id))) == (2, [])
    agent.do("Refit", "gear")
    assert items.state(campaign, campaign.get(charge)) == "Carried"


def test_what_is_in_use_can_be_confiscated(agent, campaign, either):
    rifle = gear.wield(campaign, "marksmans_rifle", agent.id)
    agent.do("Confiscate gear", which=[rifle])
    assert (campaign.get(rifle).parent, campaign.get(rifle)["slot"]) == (packs.GROUND, "")


def test_a_loadout_counts_what_is_in_use_and_no_valuables(agent, campaign, either):
    gear.wield(campaign, "stun_gun", agent.id)
    gear.add(campaign, "item", "Diamonds", {"price": 9000, "valuable": True}, agent.id)
    (remark,) = agent.moves("bench")
    assert remark.hint == f"1 {'tag' if either else 'item'} carried: a standard loadout is 4 to 7."


def test_a_backpack_tires_only_with_burden(agent, campaign, either):
    pack = campaign.get(gear.give(campaign, "backpack", agent.id))
    assert (agent["fatigue"], pack["columns"] * pack["rows"]) == ((2, 6) if either else (0, 20))


def test_a_shop_sells_for_dollars_and_a_split_goes_down_to_cents(agent, campaign):
    shop = trade.create(campaign, Role.SHOP)
    trade.restock(campaign, shop)
    agent.set(purse="$1,000")
    gear.put(campaign, one(campaign, "Lockpicks").id, Target(agent.id))
    assert (
        money.worded(campaign.system, money.held(campaign.system, one(campaign, "Spy"))) == "$940"
    )
    others = [records.create(campaign, "character", name) for name in ("Ann", "Bo")]
    play.make_move(campaign, agent.id, "coins.split", {"amount": "100 dollars"})
    assert [campaign.get(each)["purse"] for each in others] == [33.33, 33.33]


@pytest.mark.parametrize(
    ("entry", "words"),
    [
        ("medium_body_armour", "stops 2 hits"),
        ("breaching_tools", "one use, Heat +1"),
        ("trauma_kit", "first aid"),
        ("lockpicks", ""),
    ],
)
def test_a_price_list_says_what_a_tag_does(campaign, entry, words):
    assert appearance.summary(campaign.system, campaign.system.library[entry]) == words
