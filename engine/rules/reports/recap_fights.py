"""Tells, under the line that sums a fight up, what each side's people did in it."""

from collections import Counter
from collections.abc import Iterable, Iterator, Sequence

from tablekeeper.engine.base.text import listed, plural
from tablekeeper.engine.model.records import Record
from tablekeeper.engine.rules.core import copies
from tablekeeper.engine.rules.core.journal import DEED, FIGHT_ENDED, Entry
from tablekeeper.engine.rules.core.players.recap_lines import SourcedLine, escaped
from tablekeeper.engine.rules.core.reader import CampaignReader
from tablekeeper.engine.rules.story import persons


def deeds(entries: Iterable[Entry]) -> dict[str, list[Entry]]:
    """Return the deeds of each fight, by the id of the line that ends it. Those of a fight that
    is still running stand under the last of them."""
    found: dict[str, list[Entry]] = {}
    done: list[Entry] = []
    for entry in entries:
        if entry.tells(DEED):
            done.append(entry)
        elif entry.tells(FIGHT_ENDED) and "round" not in entry.data:
            found[entry.id], done = done, []
    return found | ({done[-1].id: done} if done else {})


def lines(reader: CampaignReader, done: Sequence[Entry], indent: str) -> Iterator[SourcedLine]:
    """Yield a line for each doer, in the order of their first deeds. A group has one line."""
    by_doer: dict[str, list[tuple[Entry, Record, Record]]] = {}
    for entry in done:
        doer, victim = reader.find(entry.record), reader.find(entry.other)
        if doer and victim:
            by_doer.setdefault(_sort(reader, doer), []).append((entry, doer, victim))
    for own in by_doer.values():
        doers = list({doer.id: doer for _, doer, _ in own}.values())
        victims: dict[str, list[Record]] = {}
        for entry, _, victim in own:
            victims.setdefault(entry.data["text"], []).append(victim)
        told = [
            _agreeing(words, len(doers)).replace("{other}", _named(reader, them))
            for words, them in victims.items()
        ]
        sentence = f"{_named(reader, doers)} {', and '.join(told)}"
        sources = tuple(entry.id for entry, _, _ in own)
        yield SourcedLine(f"{indent}- {escaped(sentence[:1].upper() + sentence[1:])}", sources)


def _sort(reader: CampaignReader, person: Record) -> str:
    return copies.stem_of(person.name) if _is_nameless(reader, person) else person.id


def _is_nameless(reader: CampaignReader, person: Record) -> bool:
    return person.kind == "npc" and persons.is_extra(reader.system, person)


def _agreeing(words: str, doers: int) -> str:
    verb, _, rest = words.partition(" ")
    return f"{verb.removesuffix('s')} {rest}" if doers > 1 else words


def _named(reader: CampaignReader, people: Iterable[Record]) -> str:
    """Return "3 Goblins, an Orc and Grell"."""
    each_once = {each.id: each for each in people}.values()
    counts = Counter(_sort(reader, each) for each in each_once)
    names = {it.id: it.name for it in each_once if not _is_nameless(reader, it)}

    def some(sort: str, count: int) -> str:
        article = "an" if sort[:1].lower() in "aeiou" else "a"
        return f"{count} {plural(sort)}" if count > 1 else f"{article} {sort}"

    return listed(names.get(sort) or some(sort, count) for sort, count in counts.items())
