import re

import pytest

from tablekeeper.engine.model import markup
from tablekeeper.engine.rules.story import rollable


@pytest.mark.parametrize(
    ("text", "links"),
    [
        ("Take 2d6+1, or d20.", ["roll:2d6+1", "roll:d20"]),
        ("3d6 × 10 gp, 1d4 + 5% of rot", ["roll:3d6*10", "roll:1d4"]),
        ("Odd 6 and a 3D5X chip", []),
        ("Roll on rats & bats, or [[Rats & bats|that]]", ["draw:t", "draw:t"]),
        ("[[Room d6]] is near", ["missing:Room d6"]),
    ],
)
def test_dice_and_tables_become_links(text, links):
    html = markup.html(text, {"rats & bats": "t"}.get)
    assert re.findall(r'href="([^"]*)"', rollable.marked(html, {"t": "Rats & bats"})) == links
