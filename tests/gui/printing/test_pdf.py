import pytest

from support.pdfs import drawn_boxes, page_sizes, page_texts
from tablekeeper.engine import import_records


def crowd(campaign, count, **more):
    import_records(campaign.path, [{"kind": "npc", "name": f"N{n}", **more} for n in range(count)])


@pytest.mark.parametrize(("paper", "size"), [("a4", (210, 297)), ("letter", (215.9, 279.4))])
def test_nine_poker_cards_are_centred_on_a_sheet_with_cut_marks(
    qapp, command, campaign, tmp_path, paper, size
):
    crowd(campaign, 10)
    command("print", campaign.path, "-o", pdf := tmp_path / "cards.pdf", "--paper", paper)
    assert page_sizes(pdf) == [pytest.approx(size, abs=0.2)] * 2
    boxes = drawn_boxes(pdf)
    cards = [box for box in boxes if box[2:] == pytest.approx((63, 88), abs=0.2)]
    left, top = (size[0] - 3 * 63) / 2, (size[1] - 3 * 88) / 2
    places = [(left + 63 * x, top + 88 * y) for y in range(3) for x in range(3)]
    assert [card[:2] for card in cards] == [pytest.approx(place, abs=0.2) for place in places]
    marks = [x + width / 2 for x, y, width, _ in boxes if y < top - 2]
    assert marks == pytest.approx([left + 63 * x for x in range(4)], abs=0.2)


def test_long_text_continues_on_numbered_cards(qapp, command, campaign, tmp_path):
    words = [f"word{n:04}" for n in range(340)]
    crowd(campaign, 1, notes=" ".join(words))
    out = command("print", campaign.path, "-o", pdf := tmp_path / "cards.pdf")[1]
    text = " ".join(page_texts(pdf))
    assert "continues on a further card" in out
    assert [word for word in text.split() if word.startswith("word")] == words
    assert "2/" in text


def test_markup_in_a_name_prints_as_typed(qapp, command, campaign, tmp_path):
    import_records(campaign.path, [{"kind": "npc", "name": "<b>R&D</b> Żółć"}])
    command("print", campaign.path, "-o", pdf := tmp_path / "cards.pdf")
    assert "<b>R&D</b> Żółć" in page_texts(pdf)[0]
