"""A Basic Fantasy party after a fight, with a shop nearby."""

import pytest

from support import one
from tablekeeper.engine import import_records, new_campaign
from tablekeeper.engine.campaign import Campaign


def item(name, parent, **fields):
    return {"kind": "item", "name": name, "parent": parent, "fields": fields}


def person(key, name, **fields):
    backpack = {"kind": "pack", "name": "Backpack", "parent": key}
    return [{"id": key, "kind": "character", "name": name, "fields": fields}, backpack]


def goblin(number):
    attacks = [{"name": "Spear", "damage": "1d6"}, {"name": "Bite", "damage": "1d2"}]
    fields = {"hit_points": 0, "hit_points_max": 3, "purse": 2.5, "attacks": attacks}
    return {"id": f"g{number}", "kind": "npc", "name": f"Goblin {number}", "fields": fields}


RECORDS = [
    *person("m", "Maren", strength=14, purse=74.3, hit_points_max=12, hit_points=3),
    item("Longsword", "m", slot="hand"),
    item("Shield", "m", slot="off_hand"),
    item("Leather armour", "m", slot="body"),
    *(item(name, "m") for name in ("Shortbow", "Shortbow arrows", "Potion of Healing")),
    *person("a", "Anselm", purse=12),
    *(item(name, "a") for name in ("Torches", "Dry rations", "Mace")),
    *person("t", "Tam", race="halfling", purse=131.8),
    *(item(name, "t") for name in ("Rope, 50 feet", "Lantern", "Flask of oil", "Whistle")),
    *map(goblin, range(1, 5)),
    {"id": "g5", "kind": "npc", "name": "Grell", "fields": {"hit_points": 0, "purse": 36}},
    item("Sword +1", "g5", slot="hand", damage="1d8", bonus=1, weight=4, shape="long"),
    item("Gold torc", "g5", price=80, valuable=True),
    {"id": "night", "kind": "mission", "name": "The abbey"},
    {
        "kind": "scene",
        "name": "The nave",
        "parent": "night",
        "fields": {"cast": [f"g{n}" for n in range(1, 6)]},
    },
    {"id": "s", "kind": "stash", "name": "Smithy", "fields": {"role": "shop", "purse": 140}},
    item("Chain mail", "s"),
    item("Plate mail", "s"),
    item("Light quarrels", "s", quantity=50),
]


@pytest.fixture
def abbey(tmp_path):
    new_campaign(path := tmp_path / "abbey.tablekeeper", "basic_fantasy")
    assert import_records(path, RECORDS) == []
    with Campaign(path) as campaign:
        campaign.remember("scene", one(campaign, "The nave").id)
        yield campaign
