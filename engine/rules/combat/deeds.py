"""Who put whom out of a fight."""

from collections.abc import Iterable, Iterator
from itertools import takewhile
from typing import NamedTuple

from tablekeeper.engine.model.records import Record
from tablekeeper.engine.rules.combat import conditions, turns
from tablekeeper.engine.rules.core.journal import DEED, FIGHT_ENDED
from tablekeeper.engine.rules.core.reader import CampaignReader
from tablekeeper.engine.rules.gear.views import Follower

_LINES_READ = 1000


class Deed(NamedTuple):
    doer: str
    victim: str
    words: str
    """What was done, with "{other}" for the victim."""


class State(NamedTuple):
    word: str
    """Why they cannot act or are in danger, or ""."""
    out: bool


def states(reader: CampaignReader, ids: Iterable[str]) -> dict[str, State]:
    """Return how each of some people stands, if they are in the running fight."""
    own = turns.running(reader)
    fighting = (reader.find(key) for key in dict.fromkeys(ids) if own and key in own["order"])
    return {each.id: _state(reader, each) for each in fighting if each}


def _state(reader: CampaignReader, person: Record) -> State:
    word = turns.idle(reader, person) or turns.plight(reader, person)
    return State(word, bool(turns.out(reader, person)))


def since(reader: CampaignReader, before: dict[str, State], actor: str) -> Iterator[Deed]:
    """Yield a deed for each who has been stopped since their `states` were read.

    It is the actor's or, as when a victim fails a save, that of the foe whose turn it is. One who
    flees or surrenders does so to no one in particular.
    """
    for key, now in states(reader, before).items():
        was, victim = before[key], reader.find(key)
        stopped = (now.word and not was.word) or (now.out and not was.out)
        if victim and stopped and now.word not in conditions.DEEDS:
            suspects = filter(None, (reader.find(actor), turns.acting(reader)))
            if doer := next((it for it in suspects if _are_foes(reader, it, victim)), None):
                yield Deed(doer.id, key, _words(now))


def _are_foes(reader: CampaignReader, one: Record, other: Record) -> bool:
    def is_ours(each: Record) -> bool:
        return turns.is_player(each) or Follower.of(reader.system, each).with_party

    return one in turns.order(reader) and is_ours(one) != is_ours(other)


def _words(state: State) -> str:
    fallen = state.out and state.word not in conditions.STILL
    return "brings down {other}" if fallen else f"leaves {{other}} {state.word.lower()}"


def accounted_for(reader: CampaignReader) -> set[str]:
    """Return the ids of those in the running fight who stand as a deed of tonight's left them."""
    lately = reader.journal(_LINES_READ, night=reader.setting("night"))
    fight = takewhile(lambda entry: not entry.tells(FIGHT_ENDED), lately)
    done = {(each.other, each.data["text"]) for each in fight if each.tells(DEED)}
    now = states(reader, (key for key, _ in done if key))
    return {
        key
        for key, state in now.items()
        if (key, _words(state)) in done and state.word not in conditions.DEEDS
    }
