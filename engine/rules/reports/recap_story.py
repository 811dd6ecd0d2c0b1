"""Words the lines of a recap, with one for a run of entries that say much the same."""

import re
from collections.abc import Iterable, Iterator, Sequence
from functools import partial
from itertools import groupby

from tablekeeper.engine.base.text import listed
from tablekeeper.engine.model import markup
from tablekeeper.engine.model.records import Record
from tablekeeper.engine.rules.core import journal_text
from tablekeeper.engine.rules.core.journal import (
    ACHIEVED,
    CLUE_FOUND,
    COINS_SPLIT,
    PASSED,
    SCENE_BEGUN,
    SCENE_PLAYED,
    SOLD,
    TIME_PASSED,
    Entry,
)
from tablekeeper.engine.rules.core.players.recap_lines import SourcedLine, escaped
from tablekeeper.engine.rules.core.reader import CampaignReader
from tablekeeper.engine.rules.gear.views import Role, Stash
from tablekeeper.engine.rules.races.race import KINDS as RACES

_NUMBER = re.compile(r"\d[\d,]*")
_FIRST_SENTENCE = re.compile(r".{1,160}?[.!?](?=\s|$)|.{1,160}$")


def by_scene(reader: CampaignReader, told: Iterable[Entry]) -> Iterator[SourcedLine]:
    """Yield the story, with what happened in each scene under its name and opening words."""
    here: str | None = None
    begun: set[str | None] = set()
    for run in _runs(reader, told):
        entry, scene = run[0], reader.find(run[0].record)
        if scene and scene.kind == "scene" and entry.tells(SCENE_BEGUN):
            begun.add(here := scene.id)
            yield _heading(scene, entry)
        elif entry.tells(SCENE_PLAYED) and entry.record in begun:
            here = None if entry.record == here else here
        else:
            here = None if entry.tells(TIME_PASSED) else here
            yield _line(reader, run, "  " * bool(here))


def lines(reader: CampaignReader, told: Iterable[Entry]) -> Iterator[SourcedLine]:
    return (_line(reader, run) for run in _runs(reader, told))


def _heading(scene: Record, begun: Entry) -> SourcedLine:
    """Return a scene's name, and what was first read aloud if that names no other record."""
    first = scene.values.get("read_aloud", "").strip().partition("\n")[0]
    opening = _FIRST_SENTENCE.match(first)
    plain = markup.unmarked(opening[0]) if opening and "[[" not in opening[0] else ""
    return SourcedLine(
        f"- **{escaped(scene.name)}**" + f": {escaped(plain)}" * bool(plain), (begun.id,)
    )


def _runs(reader: CampaignReader, told: Iterable[Entry]) -> Iterator[list[Entry]]:
    for _, alike in groupby(told, partial(_gist, reader)):
        run = list(alike)
        if len({each.record for each in run}) == len(run):
            yield run
        else:
            yield from ([each] for each in run)


def _gist(reader: CampaignReader, entry: Entry) -> str | None:
    """Return what entries have in common that one line can tell: a taker, or all but a number."""
    if entry.tells(PASSED):
        return entry.other
    subject, text = reader.find(entry.record), entry.data.get("text", "")
    is_plain = entry.kind == "event" and not entry.other and "[[" not in text and text[:1].isalpha()
    return (
        _NUMBER.sub("#", text, 1)
        if is_plain and subject and subject.kind == "character"
        else entry.id
    )


def _line(reader: CampaignReader, run: Sequence[Entry], indent: str = "") -> SourcedLine:
    words = _told_of_all(reader, run) if run[1:] else _told(reader, run[0])
    return SourcedLine(f"{indent}- {escaped(words)}", tuple(each.id for each in run))


def _told_of_all(reader: CampaignReader, run: Sequence[Entry]) -> str:
    names = listed(journal_text.sentence(reader, each)[0].text for each in run)
    if run[0].tells(PASSED):
        taker = reader.find(run[0].other)
        return f"{names} pass to {taker.name if taker else 'someone'}"
    numbers = {it[0] for each in run if (it := _NUMBER.search(each.data["text"]))}
    amount = listed(sorted(numbers, key=lambda each: (len(each), each)), "or")
    return f"Each of {names} {_NUMBER.sub(amount, run[0].data['text'], 1)}"


def option_of(entry: Entry) -> str:
    """Return the words of the scene's option that a roll was made for."""
    return str(entry.data.get("about", {}).get("option", ""))


def _told(reader: CampaignReader, entry: Entry) -> str:
    """Return a line of the story. A race is told by how it ended, and gear by whose it is."""
    subject, owner = reader.find(entry.record), reader.find(entry.data.get("whose"))
    if subject and subject.kind in RACES:
        return f"{subject.name}: {subject['ending'] or 'it is still running'}"
    if subject and entry.tells(ACHIEVED):
        return f"Achieved: {subject.name}"
    if subject and entry.tells(CLUE_FOUND):
        return f"Found: {subject.name}"
    if is_shared_out(reader, entry):
        words = journal_text.sentence(reader, entry)[1:]
        return "The party" + "".join(span.text for span in words)
    if entry.kind == "roll" and (option := option_of(entry)):
        outcome = reader.system.outcome(entry.played).label.lower()
        narration = f". {entry.data['narration']}" if entry.data.get("narration") else ""
        return f"{subject.name if subject else 'Someone'} chose “{option}”: {outcome}{narration}"
    return (f"{owner.name}'s " if owner else "") + journal_text.words(reader, entry)


def is_shared_out(reader: CampaignReader, entry: Entry) -> bool:
    """Return whether an entry tells of loot that was split or sold. An empty pile is gone."""
    pile = reader.find(entry.record)
    is_loot = pile is None or (
        pile.kind == "stash" and Stash.of(reader.system, pile).role is Role.LOOT
    )
    return is_loot and (entry.tells(SOLD) or entry.tells(COINS_SPLIT))
