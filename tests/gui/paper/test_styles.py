"""Cards in each style, measured in the PDF."""

import io
import re

import pytest
from msgspec.structs import replace
from PIL import Image

from support import one, pdfs
from support.pdfs import boxes_of_size, inside, letters, page_sizes, page_texts
from tablekeeper.engine import systems
from tablekeeper.engine.actions import records
from tablekeeper.engine.cards.styles import built_in
from tablekeeper.engine.exchange.importing.samples import new_campaign
from tablekeeper.engine.model.pictures import Crop
from tablekeeper.gui.paper.ink import inks

STYLES = ("dossier", "grimoire", "console")
NOTE = " ".join(f"word{n:04}" for n in range(200))
SIZES = {"poker": (63, 88), "mini": (44, 63), "30x30": (30, 30), "130x60": (130, 60)}


def halves(left, right):
    image, file = Image.new("RGB", (1600, 1600), left), io.BytesIO()
    image.paste(right, (800, 0, 1600, 1600))
    image.save(file, "PNG")
    return file.getvalue()


def colours(pdf):
    data = pdfs.pixels(pdf)
    return set(zip(data[0::3], data[1::3], data[2::3], strict=True))


@pytest.mark.parametrize("game", systems.ids())
def test_each_sample_character_is_one_two_sided_card_in_every_style(
    qapp, command, tmp_path, pdf, game
):
    with new_campaign(path := tmp_path / "a.tablekeeper", game, sample=True) as campaign:
        party = campaign.records(["character"])
    casters = sum(bool(each.values.get("spells")) for each in party) * (game == "basic_fantasy")
    count = len(party) + casters  # whose spells have a card of their own
    for style in STYLES:
        flags = ("--kind", "character", "--style", style, "--backs", "long", "--paper", "card")
        assert "All text fits" in command("print", path, "-o", pdf, *flags)[1]
        assert len(page_sizes(pdf)) == 2 * count


@pytest.mark.parametrize("style", STYLES)
@pytest.mark.parametrize("size", SIZES)
def test_nothing_is_lost_or_leaves_its_card(printed, pdf, style, size):
    fields = {"role": "Y" * 120, "heat": 4}
    npc = {"name": "X" * 200, "notes": NOTE, "fields": fields}
    printed([npc], "--style", style, "--size", size)
    text = ""
    for page in range(len(page_sizes(pdf))):
        found, cards = letters(pdf, page), boxes_of_size(pdf, SIZES[size], page)
        assert all(any(inside(letter.box, card) for card in cards) for letter in found)
        assert min(letter.points for letter in found) >= 6.49
        text += "".join(letter.text for letter in found)
    assert re.findall(r"word\d{4}", text) == NOTE.split()
    assert "X" * 200 in text or text.count("X") >= 200
    assert text.count("Y") >= 120


@pytest.mark.parametrize("style", STYLES)
def test_a_style_is_vector_and_runs_into_the_bleed(printed, pdf, style):
    printed([{"name": "Ana"}], "--style", style, "--bleed", 3, "--paper", "card")
    assert pdfs.image_count(pdf) == 0
    assert max(pdfs.pixels(pdf, scale=2)[3 * 5 : 3 * 6]) < 200


@pytest.mark.parametrize("style", STYLES)
@pytest.mark.parametrize("form", ["cards", "faces", "sheets"])
def test_saving_ink_is_line_only(printed, pdf, style, form):
    printed([{"name": "Ana"}], "--style", style, "--form", form, "--save-ink", "--paper", "card")
    data = pdfs.pixels(pdf)
    assert data[0::3] == data[1::3] == data[2::3]
    assert sum(data) / len(data) > 0.88 * 255


def test_with_no_backs_both_sides_print_and_a_decks_back_gives_nothing_away(printed, pdf):
    people = [{"kind": "character", "name": n, "fields": {"vice": "Dice"}} for n in ("Ana", "Bo")]
    flags = ("--style", "dossier", "--paper", "card")
    assert "4 cards" in printed(people, *flags)
    assert "2 cards" in printed([], *flags, "--backs", "long")
    assert "Dice" in page_texts(pdf)[1]
    assert "4 cards" in printed([], *flags, "--backs", "long", "--reverse", "emblem")
    assert page_texts(pdf)[1::2] == [""] * 4
    assert len({bytes(pdfs.pixels(pdf, page)) for page in (1, 3, 5, 7)}) == 1
    printed([], *flags, "--backs", "long", "--reverse", "blank")
    assert set(pdfs.pixels(pdf, 1)) == {255}


def test_a_name_that_a_typeface_lacks_is_set_whole_in_the_apps(printed, pdf):
    printed([{"name": "Съешь Ana"}], "--style", "grimoire")
    assert "Съешь Ana" in page_texts(pdf)[0]
    assert b"FiraSans" in pdf.read_bytes()


def test_a_card_shows_the_crop_and_a_new_picture_starts_afresh(printed, campaign, pdf):
    records.set_picture(campaign, ana := records.create(campaign, "npc"), halves("magenta", "lime"))
    for x, seen, unseen in ((0, (255, 0, 255), (0, 255, 0)), (1, (0, 255, 0), (255, 0, 255))):
        records.crop_picture(campaign, ana, Crop(x, 0.5, 2.5))
        printed([], "--form", "faces", "--paper", "card")
        near = [
            [it for it in colours(pdf) if max(abs(a - b) for a, b in zip(it, to, strict=True)) < 9]
            for to in (seen, unseen)
        ]
        assert list(map(bool, near)) == [True, False]
    records.set_picture(campaign, ana, halves("red", "red"))
    assert Crop.of(campaign.get(ana)) == Crop()


@pytest.mark.parametrize("form", ["faces", "tents"])
def test_the_side_that_faces_players_has_only_a_name_and_a_role(printed, campaign, pdf, form):
    fields = {"role": "Harbour pilot", "secret": "Mole"}
    npc = {"name": "Piet", "visibility": "hidden", "gm_notes": "Hums", "fields": fields}
    printed([npc], "--form", form, "--style", "dossier", "--paper", "card")
    front = "".join(each.text for each in letters(pdf) if not each.upside_down)
    assert front == "PietHarbourpilot"
    assert "Hums" in " ".join(page_texts(pdf)) or "smuH" in "".join(it.text for it in letters(pdf))
    records.set_visibility(campaign, [one(campaign, "Piet").id], "name_only")
    printed([], "--form", form, "--style", "dossier", "--paper", "card")
    assert "".join(each.text for each in letters(pdf) if not each.upside_down) == "Piet"


def test_a_tent_is_two_cards_tall(printed, pdf):
    assert "1 tent" in printed([{"name": "Ana"}], "--form", "tents", "--paper", "card")
    assert page_sizes(pdf) == [pytest.approx((63, 176), abs=0.3)]


@pytest.mark.parametrize("look", ["plain_letter", "letter", "notice", "telegram", "dossier"])
def test_a_prop_has_all_its_words_and_no_banner_or_secret(printed, pdf, look):
    fields = {"category": "handout", "prop_look": look}
    note = {
        "kind": "lore",
        "name": "Reward",
        "notes": NOTE * 3,
        "gm_notes": "Forged",
        "fields": fields,
    }
    printed([note, {"kind": "lore", "name": "Harbour", "notes": "Quay"}], "--form", "props")
    text = " ".join(page_texts(pdf)).lower()
    assert len(re.findall(r"word\d{4}", text.replace(" ", ""))) == 600
    assert not {"handout", "forged", "quay"} & set(text.split())
    assert ("reward" in text) == (look in ("notice", "dossier"))


def test_start_can_still_be_shortened(printed):
    assert "2 sheets" in printed([{"name": "A"}, {"name": "B"}], "--sta", 9)


def test_names_and_text_stay_legible_on_dark_paper(qapp):
    ink = inks(replace(built_in()["grimoire"], paper="#202030"), "red", saving=False)
    assert min(each.lightness() for each in (ink.text, ink.accent)) > 140
