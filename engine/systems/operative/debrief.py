"""The debrief: what the journal since the last one suggests for Trust, Moral and the ledger."""

from collections.abc import Iterator
from itertools import takewhile

from tablekeeper.engine.base.text import counted
from tablekeeper.engine.model.effects import Change, Effect, Tell
from tablekeeper.engine.rules.core.copies import stem_of
from tablekeeper.engine.rules.core.journal import ACHIEVED, SCENE_PLAYED, Entry, Milestone
from tablekeeper.engine.rules.core.offers import Offer
from tablekeeper.engine.rules.core.sheet import Sheet
from tablekeeper.engine.rules.story.views import Scene
from tablekeeper.engine.systems.operative import crises
from tablekeeper.engine.systems.operative.shared_effects import (
    burned_cover,
    remark,
    thread,
    threads,
)

_CLOSED = Milestone("debrief.close", "is debriefed")
_LINES_READ = 2000
Proposal = tuple[str, str, str, tuple[Effect, ...]]
"""A key, a label, the reason and what it does."""


def moves(sheet: Sheet) -> Iterator[Offer]:
    own = sheet.record.id
    lines = sheet.reader.journal(_LINES_READ)
    since = list(takewhile(lambda line: line.record != own or not line.tells(_CLOSED), lines))
    if len(since) < len(lines) and not any(line.kind == "roll" for line in since):
        yield remark("Debriefed, and nothing has been rolled since.")
    own_lines = [line for line in since if line.record == own]
    groups = {"The journal suggests": _proposals(sheet, since), "Their own account": _account()}
    for group, proposals in groups.items():
        for key, label, why, effects in proposals:
            agreed = Milestone(f"debrief.{key}", f"in debrief: {label}")
            if not any(line.tells(agreed) for line in own_lines):
                told = Tell(text=agreed.text, key=agreed.key)
                yield Offer(f"debrief.{label}", label, (told, *effects), group, why)
    yield Offer(
        "debrief.close",
        "Close the debrief",
        (Tell(text=_CLOSED.text, key=_CLOSED.key),),
        "Their own account",
        "The next one starts from here",
    )


def _account() -> Iterator[Proposal]:
    yield (
        "honest",
        "Honest: Trust +1",
        "They own up to what went wrong",
        (Change(field="trust", by=1),),
    )
    yield (
        "costly",
        "Honest at a cost: Moral −1",
        "The truth does them harm",
        (Change(field="moral", by=-1),),
    )
    yield "lies", "Lies: Moral +1", "They cover themselves", (Change(field="moral", by=1),)


def _proposals(sheet: Sheet, since: list[Entry]) -> Iterator[Proposal]:
    reader, own = sheet.reader, [line for line in since if line.record == sheet.record.id]
    if achieved := sum(line.tells(ACHIEVED) for line in since):
        yield (
            "delivered",
            "Delivered: Trust +1",
            f"{counted(achieved, 'objective')} achieved",
            (Change(field="trust", by=1),),
        )
    heat = [line.data for line in own if line.data.get("field") == "heat"]
    if (risen := sum(data["after"] - data["before"] for data in heat)) >= 3:
        yield (
            "scandal",
            "Scandal: Trust −1",
            f"Heat rose by {risen}",
            (Change(field="trust", by=-1),),
        )
    entered = any(line.tells(crises.LEFT_BURNED) for line in own)
    if not entered and any(data["after"] == 6 for data in heat):
        yield "burned", "Cover burned", "Heat reached 6", (burned_cover(),)
    if edges := sum(
        line.kind == "roll" and line.played.about.get("slot") == "edge" for line in own
    ):
        yield (
            "edge",
            "Crossed a line: Moral +1",
            f"{counted(edges, 'EDGE option')} taken",
            (Change(field="moral", by=1),),
        )
    listed = {who for entry in threads(sheet) for who in entry["who"]} | set(
        sheet.record.values.get("handler", ())
    )
    played = filter(None, (reader.find(line.record) for line in since if line.tells(SCENE_PLAYED)))
    met = [
        *(line.record for line in since),
        *(who for scene in played for who in Scene(scene).cast),
    ]
    for npc in filter(None, map(reader.find, dict.fromkeys(met))):
        if npc.kind != "npc" or npc.id in listed:
            continue
        if crises.is_dying(Sheet(reader, npc)):
            dead = (thread("body_count", npc.name, (npc.id,)), Change(field="moral", by=1))
            yield (
                f"killed.{npc.id}",
                f"Killed {npc.name}",
                "Their Wounds reached 4. Body count, and Moral +1",
                dead,
            )
        elif stem_of(npc.name) == npc.name:  # nobody remembers Guard 3
            side = (
                "enemy"
                if npc["wounds"] or npc["faction"] == "syndicate" != sheet["faction"]
                else "ally"
            )
            yield (
                f"met.{npc.id}",
                f"{side.capitalize()}: {npc.name}",
                "They were there",
                (thread(side, npc.name, (npc.id,)),),
            )
