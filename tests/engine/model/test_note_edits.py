"""In these cases, | is the caret and < > hold the selection."""

import pytest

from tablekeeper.engine.cards import prose
from tablekeeper.engine.model import markup, note_edits
from tablekeeper.engine.model.note_edits import BOLD, ITALIC


def read(case):
    if "|" in case:
        return case.replace("|", ""), case.index("|"), case.index("|")
    return case.replace("<", "").replace(">", ""), case.index("<"), case.index(">") - 1


def written(text, edit):
    text, (start, end) = text[: edit.start] + edit.text + text[edit.end :], edit.selection
    return text[:start] + (f"<{text[start:end]}>" if start != end else "|") + text[end:]


@pytest.mark.parametrize(
    ("before", "mark", "after"),
    [
        ("a <red fox> ran", BOLD, "a **<red fox>** ran"),
        ("a **<red fox>** ran", BOLD, "a <red fox> ran"),
        ("a <**red fox**> ran", BOLD, "a <red fox> ran"),
        ("a< red >fox", ITALIC, "a *<red>* fox"),
        ("a r|ed fox", BOLD, "a **r|ed** fox"),
        ("a **r|ed** fox", ITALIC, "a ***r|ed*** fox"),
        ("a ***r|ed*** fox", BOLD, "a *r|ed* fox"),
        ("a **r|ed fox** ran", BOLD, "a r|ed fox ran"),
        ("a **red fox|**", BOLD, "a **red fox**|"),
        ("a **fox.|**", BOLD, "a **fox.**|"),
        ("a **fox|**", BOLD, "a **fox**|"),
        ("a **fox |**", BOLD, "a **fox** |"),
        ("a fox|", BOLD, "a **fox**|"),
        ("a **fox**|", BOLD, "a fox|"),
        ("a **red fox.**|", BOLD, "a red fox.|"),
        ("a **fox**|", ITALIC, "a ***fox***|"),
        ("a **|fox**", BOLD, "a |fox"),
        ("do|n't", ITALIC, "*do|n't*"),
        ("see [[Port S|able]]", BOLD, "see **[[Port S|able]]**"),
        ("<see [[Port> Sable]]", BOLD, "**<see [[Port Sable]]>**"),
        ("a |", BOLD, "a **|**"),
        ("a **|**", BOLD, "a |"),
        ("<- one\n\n- [ ] two>", BOLD, "- **<one**\n\n- [ ] **two>**"),
        ("- **<one**\n- **two>**", BOLD, "- <one\n- two>"),
    ],
)
def test_emphasis(before, mark, after):
    text, start, end = read(before)
    assert written(text, note_edits.toggle_emphasis(text, start, end, mark)) == after


@pytest.mark.parametrize(
    ("before", "after"),
    [
        ("- rope|", "- rope\n- |"),
        ("  * rope| and oil", "  * rope\n  * |and oil"),
        ("9) rope|", "9) rope\n10) |"),
        ("- [x] rope|", "- [x] rope\n- [ ] |"),
        ("- rope\n- |", "- rope\n\n|"),
        ("- [ ] |", "|"),
        ("rope|", None),
        ("|- rope", None),
        ("- - -|", None),
        ("```\n- rope|", None),
    ],
)
def test_enter_in_a_list(before, after):
    text, caret, _ = read(before)
    edit = note_edits.continue_list(text, caret)
    assert (edit and written(text, edit)) == after


def test_only_real_tick_boxes_are_counted():
    text = "[ ] no\n```\n- [ ] code\n```\n- [X] one [ ]\n  1. [ ]\n- [x](y)\n> - [ ] three"
    assert markup.tick_lines(text) == [4, 5, 7]
    assert note_edits.toggle_tick(text, 0) == text.replace("[X]", "[ ]")
    assert note_edits.toggle_tick(text, 2) == text.replace("[ ] three", "[x] three")
    assert note_edits.toggle_tick(text, 3) == text


def test_cards_print_boxes():
    found = prose.blocks("- [ ] **rope**\n- [x] oil\n- [ ]\n- map")
    assert [(each.marker, "".join(it.text for it in each.spans).strip()) for each in found] == [
        ("[ ]", "rope"),
        ("[x]", "oil"),
        ("[ ]", ""),
        ("•", "map"),
    ]
