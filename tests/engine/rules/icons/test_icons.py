import json
import re
import tomllib
from collections import Counter
from pathlib import Path

import pytest
from hypothesis import given
from hypothesis import strategies as st

from tablekeeper.engine.rules import icons

ROOT = Path(__file__).parents[4]
FANTASY_PRICE_LIST = {
    "mdi:bag-personal": "Backpack; Backpack (Standard or Halfling)",
    "own:pouch": "Belt Pouch; Pouch, belt",
    "own:saddle": "Bit and bridle; Saddle, Pack; Saddle, Riding",
    "mdi:candle": "Candles, 12",
    "mdi:pencil": "Chalk, small bag of pieces",
    "own:cloak": "Cloak",
    "mdi:tshirt-crew": "Clothing, common outfit",
    "mdi:bottle-wine": "Glass Bottle or Vial",
    "own:grappling-hook": "Grappling Hook; Hook, grappling",
    "mdi:cross-celtic": "Holy Symbol",
    "mdi:bottle-tonic-plus": "Holy Water, per vial; Water, holy",
    "mdi:horseshoe": "Horseshoes & shoeing",
    "mdi:feather": "Ink, per jar; Quill",
    "mdi:nail": "Iron Spikes, 12",
    "mdi:ladder": "Ladder, 10 ft.",
    "own:lantern": "Lantern; Lantern, Bullseye; Lantern, Hooded",
    "mdi:handcuffs": "Manacles (without padlock)",
    "mdi:map": "Map or scroll case",
    "mdi:mirror": "Mirror, small metal",
    "mdi:oil-lamp": "Oil (per flask)",
    "mdi:lock": "Padlock (with 2 keys)",
    "mdi:script-text": "Paper (per sheet)",
    "own:pole": "Pole, 10' wooden; Ten-foot pole",
    "mdi:knife-military": "Quill Knife",
    "own:quiver": "Quiver or Bolt case",
    "mdi:food-drumstick": "Rations, Dry, one week",
    "own:rope": "Rope, Hemp (per 50 ft.); Rope, Silk (per 50 ft.)",
    "mdi:sack": "Sack, Large; Sack, Small",
    "own:satchel": "Saddlebags, pair",
    "mdi:book-open-page-variant": "Spellbook (128 pages)",
    "mdi:tent": "Tent, Large (ten men); Tent, Small (one man)",
    "own:lockpicks": "Thieves' picks and tools; Thieves’ tools",
    "mdi:fire": "Tinderbox, flint and steel",
    "mdi:torch": "Torches, 6",
    "mdi:anvil": "Whetstone",
    "mdi:whistle": "Whistle",
    "own:waterskin": "Wineskin/Waterskin",
    "own:bedroll": "Winter blanket",
    "mdi:axe": "Hand Axe",
    "mdi:axe-battle": "Battle Axe; Great Axe",
    "mdi:bow-arrow": "Shortbow; Longbow",
    "own:arrows": "Shortbow Arrow; Silver Longbow Arrow",
    "own:crossbow": "Light Crossbow; Heavy Crossbow",
    "own:bolts": "Light Quarrel; Silver Heavy Quarrel",
    "own:dagger": "Dagger; Silver Dagger",
    "mdi:sword": "Shortsword; Longsword/Scimitar; Two-Handed Sword",
    "own:warhammer": "Warhammer; Maul",
    "mdi:mace": "Mace",
    "own:club": "Club/Cudgel/Walking Staff",
    "own:staff": "Quarterstaff; Walking staff",
    "own:halberd": "Pole Arm",
    "own:sling": "Sling",
    "mdi:ammunition": "Bullet",
    "mdi:terrain": "Stone",
    "mdi:spear": "Spear",
    "own:leather-armour": "Leather Armor; Armor, leather",
    "own:chain-mail": "Chain Mail",
    "own:armour": "Plate Mail",
    "mdi:shield": "Shield",
    "mdi:horse-variant": "Horse, Draft; Horse, War; Horse, Riding; Pony",
    "own:wagon": "Chariot; Coach; Wagon",
    "mdi:sail-boat": "Canoe; Caravel; Carrack; Galley, Small; Longship; Raft/Barge; Rowboat",
}


@pytest.mark.parametrize(
    ("name", "icon"),
    [
        ("Potion of Fire Breath", "own:potion"),
        ("Scroll of Magic Missile", "mdi:script-text"),
        ("Ring of the Ram", "mdi:ring"),
        ("Sword +1", "mdi:sword"),
        ("+2 sword, flame tongue", "mdi:sword"),
        ("Rope, 50 feet", "own:rope"),
        ("50 feet of silk rope", "own:rope"),
        ("Crossbow bolts", "own:bolts"),
        ("Bolt cutters", "mdi:pliers"),
        ("Bolt of silk", "mdi:rug"),
        ("Ring mail", "own:chain-mail"),
        ("Keyring", "mdi:key-chain"),
        ("Cutting torch", "mdi:fire"),
        ("Light body armour", "own:vest"),
        ("Flask of oil", "mdi:oil-lamp"),
        ("Bag of Holding", "own:satchel"),
        ("Quiver of arrows", "own:quiver"),
        ("Pair of boots", "own:boot"),
        ("Ball and chain", "own:flail"),
        ("Sword and shield", "mdi:sword"),
        ("Climbing kit", "own:rope"),
        ("Healer’s kit", "mdi:medical-bag"),
        ("First-aid kit", "mdi:medical-bag"),
        ("Carpenter's tools", "mdi:hand-saw"),
        ("Poisoner's kit", "mdi:bottle-tonic-skull"),
        ("Scale, merchant's", "mdi:scale-balance"),
        ("Armour, scale", "own:chain-mail"),
        ("Odd kit", "mdi:toolbox"),
        ("Leather", "own:hide"),
        ("Silver 20", "mdi:gold"),
        ("Winchester", "own:lever-rifle"),
        ("Henry rifle", "own:lever-rifle"),
        ("Sawed-off shotgun", "own:shotgun"),
        ("Remington shotgun", "own:shotgun"),
        ("Colt revolver", "own:revolver"),
        ("Smith & Wesson", "own:revolver"),
        ("Musket", "own:musket"),
        ("Flintlock pistol", "own:revolver"),
        ("Assault rifle", "own:rifle"),
        ("Glock 17", "mdi:pistol"),
        ("Runeblades", "mdi:sword"),
        ("ÉPÉE", "mdi:fencing"),
        ("Throwing knives", "mdi:knife-military"),
        ("Rubies", "mdi:diamond-stone"),
        ("Glasses", "mdi:glasses"),
        ("Harbour master's pass", "mdi:card-account-details"),
    ],
)
def test_the_head_noun_chooses_the_icon(name, icon):
    assert icons.guess(name) == icon


@pytest.mark.parametrize(
    "name", ["", " , ", "of", "Herring", "Rainbow", "Monkey", "Silver tongue", "меч", "x" * 300]
)
def test_a_name_with_no_known_head_has_no_guess(name):
    assert icons.guess(name) == ""


def test_a_fantasy_price_list_is_known():
    wanted = {n: icon for icon, names in FANTASY_PRICE_LIST.items() for n in names.split("; ")}
    assert {name: icons.guess(name) for name in wanted} == wanted


def test_all_the_gear_that_ships_has_a_guess():
    records = []
    for path in ROOT.glob("engine/systems/*/library.toml"):
        records += tomllib.loads(path.read_text("utf-8")).values()
    for path in ROOT.glob("resources/samples/*.json"):
        records += json.loads(path.read_text("utf-8"))["records"]
    names = {each["name"] for each in records if each.get("kind") in ("item", "pack")}
    assert len(names) > 60
    assert [name for name in names if not icons.guess(name)] == []


def test_each_word_is_listed_once_and_finds_its_icon():
    pairs = [(word, icon) for icon, words in icons.common().items() for word in words]
    assert len(pairs) > 400
    assert [word for word, count in Counter(word for word, _ in pairs).items() if count > 1] == []
    assert [word for word, _ in pairs if not re.fullmatch(r"[a-z0-9]+( [a-z]+)*", word)] == []
    assert [word for word, icon in pairs if icons.guess(word) != icon] == []


def test_each_old_icon_has_a_successor():
    old = "tool weapon armour supply relic material key rope light paper food signal eye pack coins"
    assert {icons.standard(word) for word in old.split()} <= set(icons.common())
    assert icons.standard("weapon") == "mdi:sword"
    assert icons.standard("mdi:sword") == icons.standard("") == ""


@given(st.text() | st.lists(st.sampled_from(["bag", "of", ",", "kit", "(", "s"])).map(" ".join))
def test_any_text_gives_a_listed_icon_or_none(name):
    assert icons.guess(name) in {"", *icons.common()}
