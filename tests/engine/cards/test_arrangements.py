"""Each game's cards, the styles that rearrange them, and who is shown what."""

import json

import msgspec
import pytest

from support import one
from tablekeeper.engine import Refusal, import_records, systems
from tablekeeper.engine.actions import card_styles, play, records
from tablekeeper.engine.campaign import Campaign
from tablekeeper.engine.cards import arrangements, content, styles
from tablekeeper.engine.cards.blocks import Boxes, Heading
from tablekeeper.engine.cards.requests import PrintRequest, PrintRun
from tablekeeper.engine.exchange.importing.samples import new_campaign
from tablekeeper.engine.model import card_style
from tablekeeper.engine.model.card_layouts import PLACE
from tablekeeper.engine.model.card_style import Sides
from tablekeeper.engine.model.records import Record
from tablekeeper.engine.rules.gear import equipment, packs


def printed(campaign, kind, **request):
    run = PrintRun(campaign, PrintRequest(**request))
    return list(run.printables(run.choose(kind)))


def words(cards):
    return msgspec.json.encode(cards).decode()


@pytest.mark.parametrize("game", systems.ids())
def test_a_games_cards_name_only_fields_and_parts_that_exist(game):
    system = systems.load(game)
    cards = arrangements.of_game(system)
    shared = arrangements.of_game(systems.load("operative")).kinds["item"].omit
    assert cards.style in ("dossier", "grimoire", "console")
    assert {"character", "npc", "item"} <= cards.kinds.keys()
    for kind in filter(None, map(system.kinds.get, cards.kinds)):
        given = cards.kinds[kind.id]
        texts = (
            *(given.subtitle or ()),
            *(given.role or ()),
            *given.left,
            *given.right,
            *given.stamp,
        )
        named = {name for text in texts for name, _ in PLACE.findall(text)}
        listed = (f for part in given.parts.values() if part.show != "targets" for f in part.fields)
        named |= {each.partition(":")[0] for each in (*listed, *given.badges, *given.omit)}
        assert {it for it in named if it[0] != "_"} - {*shared, "weight", *kind.fields} == set(), (
            kind.id
        )
        parts = {*given.parts, *(section.id for section in kind.sections)}
        assert {*(given.front or ()), *(given.back or ()), *(given.play or ())} <= parts, kind.id


@pytest.mark.parametrize("game", systems.ids())
def test_a_blank_record_of_every_kind_has_a_card(game, tmp_path):
    with Campaign.create(tmp_path / "a.tablekeeper", game) as campaign:
        for kind in campaign.system.kinds.values():
            blank = Record(kind.id, kind.label, values=kind.defaults)
            assert content.card(campaign, blank).title == kind.label


@pytest.mark.parametrize("form", ["cards", "sheets", "faces", "tents", "summary"])
def test_players_get_an_npcs_name_role_and_notes_unless_stats_are_asked_for(campaign, form):
    fields = {"role": "Pilot", "vice": "Gin", "tactics": 4, "faction": "syndicate"}
    import_records(
        campaign.path, [{"kind": "npc", "name": "Piet", "notes": "Limps", "fields": fields}]
    )
    campaign.refresh()
    told = words(printed(campaign, "npc", form=form, version="players"))
    assert "Pilot" in told
    assert ("Limps" in told) == (form != "summary")
    assert not any(each in told for each in ("Gin", "+4", "Stress", "Wounds"))
    assert "Gin" in words(printed(campaign, "npc", form=form, version="players", stats=True))


def test_copies_of_a_monster_share_a_card_with_a_track_each(abbey):
    goblins = [
        {"kind": "npc", "name": f"Kobold {n}", "fields": {"hit_points_max": hp, "hit_points": hp}}
        for n, hp in ((1, 3), (2, 5), (10, 2))
    ]
    boss = {"kind": "npc", "name": "Kobold 3", "fields": {"armor_class": 16}}
    import_records(abbey.path, [*goblins, boss])
    abbey.refresh()
    found = {each.title: each for each in printed(abbey, "npc", shared=True)}
    tracks = [(it.label, it.boxes) for it in found["Kobold ×3"].blocks if isinstance(it, Boxes)]
    assert tracks == [("1", 3), ("2", 5), ("10", 2)]
    assert "Kobold 3" in found


def test_scenes_print_in_their_order_and_are_numbered_once(campaign):
    mission = records.create(campaign, "mission", "Abbey")
    for name in ("1. Porch", "Crypt", "Belfry"):
        records.create(campaign, "scene", name, parent=mission)
    assert [each.title for each in printed(campaign, "scene")] == ["1. Porch", "Crypt", "Belfry"]
    (sheet,) = printed(campaign, "mission", form="run-sheet")
    major = [each.text for each in sheet.blocks if isinstance(each, Heading) and each.major]
    assert major == ["1. Porch", "2. Crypt", "3. Belfry"]


def test_a_tables_dice_print_without_braces(campaign):
    records.create(campaign, "table", "Rats", {"entries": [{"result": "{2d4} rats {sic}"}]})
    assert printed(campaign, "table")[0].blocks[0].rows == (("1", "2d4 rats {sic}"),)


def test_a_style_of_ones_own_chooses_the_sides_and_is_one_undo_step(sample):
    own = Sides(front=("quirks", "no such part"), back=("stats",))
    sides = {"operative": {"character": own}, "genesys": {"npc": Sides()}}
    card_styles.add(sample, msgspec.structs.replace(styles.built_in()["dossier"], sides=sides))
    card = printed(sample, "character", style="my dossier")[0]
    assert (card.blocks[0], len(card.back)) == (Heading("Quirks"), 1)
    assert printed(sample, "npc", style="my dossier")[0].blocks  # another game's sides do not count
    assert one(sample, "My Dossier").kind == "card_style"
    sample.undo()
    with pytest.raises(Refusal, match=r"no style .my dossier.\. There is Plain, Dossier, Grim"):
        printed(sample, "character", style="my dossier")


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
def test_a_style_file_reads_back_as_it_was_written(tmp_path, encoding):
    style = msgspec.structs.replace(styles.built_in()["grimoire"], name="Żółw")
    (path := tmp_path / "a.cardstyle").write_text(card_style.written(style), encoding)
    assert card_style.read(path) == style


@pytest.mark.parametrize(
    ("change", "cause"),
    [({"ink": "black"}, "ink"), ({"size": 2}, "size"), ({"frame": "x"}, "frame"), ({"y": 1}, "y")],
)
def test_a_faulty_style_file_is_refused_by_its_key(tmp_path, change, cause):
    given = json.loads(card_style.written(styles.built_in()["plain"])) | change
    (path := tmp_path / "a.cardstyle").write_text(json.dumps(given))
    with pytest.raises(Refusal, match=rf"a\.cardstyle: .*not a card style.*{cause}"):
        card_style.read(path)


@pytest.mark.parametrize("game", systems.ids())
def test_all_that_a_sample_character_carries_is_on_their_card(game, tmp_path):
    with new_campaign(tmp_path / "a.tablekeeper", game, sample=True) as campaign:
        for each in campaign.records(["character"]):
            card = words(content.card(campaign, each))
            things = (*equipment.in_use(campaign, each), *packs.carried(campaign, each))
            assert [it.name for it in things if it.name not in card] == []


@pytest.mark.parametrize("kind", ["character", "npc", "item", "lore"])
def test_a_card_with_the_game_masters_notes_says_so(campaign, kind):
    for name, notes in (("Ana", "A mole"), ("Bo", "")):
        records.create(campaign, kind, name, {"gm_notes": notes})
    assert ["GM copy" in it.footer[1] for it in printed(campaign, kind)] == [True, False]
    records.reveal(campaign, one(campaign, "Ana").id)
    assert "GM copy" not in words(printed(campaign, kind, version="own"))


def test_a_print_for_the_game_master_warns_of_secrets_on_the_partys_cards(campaign):
    keys = [records.create(campaign, "character", "Ana", {"gm_notes": "A mole"})]
    run = PrintRun(campaign, PrintRequest())
    (card,) = run.printables(keys)
    assert card.back_mark == "GM copy"
    assert run.caution(keys).startswith("Secrets are printed for Ana.")


def test_a_print_for_players_names_those_whom_it_leaves_out(campaign):
    keys = [records.create(campaign, "npc", name) for name in ("Ana", "Bo", "Cy")]
    records.reveal(campaign, keys[1])
    said = PrintRun(campaign, PrintRequest(version="players")).caution(keys)
    assert said.startswith("Left out, as hidden from the players: Ana and Cy. “NPCs not yet met”")


def test_an_unidentified_shield_is_still_a_shield_on_the_players_card(abbey):
    records.set_field(abbey, shield := one(abbey, "Shield").id, "bonus", 1)
    play.make_move(abbey, shield, "disguise")
    for version, armour_class in (("gm", "15"), ("players", "14")):  # leather 13, shield 1
        maren = next(
            it for it in printed(abbey, "character", version=version) if it.title == "Maren"
        )
        assert maren.badges[0].value == armour_class
