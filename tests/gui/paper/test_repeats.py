"""A PDF that shares what repeats looks and reads like one that does not."""

import io
import math

import pytest
from PIL import ImageChops, ImageFilter
from pypdf import PdfReader

from support import pdfs
from tablekeeper.engine import systems
from tablekeeper.engine.exchange.importing.samples import new_campaign
from tablekeeper.gui.paper import repeats

LOOKS = [
    ("--style", "dossier", "--bleed", "3"),
    ("--style", "grimoire", "--size", "tarot"),
    ("--style", "console", "--backs", "long", "--bleed", "3"),
    ("--style", "plain", "--form", "sheets"),
    ("--style", "console", "--save-ink", "--form", "tents"),
]


def apart(one, other):
    """The most that a pixel differs from all those around it in the other. Text may move by one."""
    one, other = one.convert("L"), other.convert("L")
    lighter = ImageChops.subtract(one, other.filter(ImageFilter.MaxFilter(3)))
    darker = ImageChops.subtract(other.filter(ImageFilter.MinFilter(3)), one)
    return max(lighter.getextrema()[1], darker.getextrema()[1])


@pytest.mark.parametrize(("number", "game"), list(enumerate(systems.ids())))
def test_sharing_everything_changes_no_page(qapp, command, tmp_path, monkeypatch, number, game):
    new_campaign(path := tmp_path / "a.tablekeeper", game, sample=True).close()
    for flags in (LOOKS[number % len(LOOKS)], LOOKS[(number + 2) % len(LOOKS)]):
        whole, shared = tmp_path / "whole.pdf", tmp_path / "shared.pdf"
        for file, often in ((whole, math.inf), (shared, 1)):
            monkeypatch.setattr(repeats, "OFTEN", often)
            command("print", path, "-o", file, *flags)
        assert b"/Form" in shared.read_bytes()
        assert pdfs.page_sizes(shared) == pdfs.page_sizes(whole)
        for page in range(min(3, len(pdfs.page_sizes(whole)))):
            ours, theirs = pdfs.letters(shared, page), pdfs.letters(whole, page)
            assert sorted(it.text for it in ours) == sorted(it.text for it in theirs)
            assert apart(*(pdfs.rendered(each, page) for each in (whole, shared))) < 60, flags


def test_many_copies_hold_no_picture_and_cost_little(qapp, command, tmp_path, monkeypatch):
    new_campaign(path := tmp_path / "a.tablekeeper", "operative", sample=True).close()
    flags = ("--kind", "character", "--copies", "60", "--style", "console")
    command("print", path, "-o", shared := tmp_path / "shared.pdf", *flags)
    monkeypatch.setattr(repeats, "OFTEN", math.inf)
    command("print", path, "-o", whole := tmp_path / "whole.pdf", *flags)
    assert shared.stat().st_size < 0.6 * whole.stat().st_size
    assert pdfs.images(shared) == []
    pages = PdfReader(io.BytesIO(shared.read_bytes()), strict=True).pages
    assert len(pages) == len(pdfs.page_sizes(whole))
    assert "Haddad-Lisle" in pages[-1].extract_text()
