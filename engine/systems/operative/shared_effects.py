"""Pieces that several of Operative's rules are made of."""

from collections.abc import Iterator

from tablekeeper.engine.base.text import signed, slug
from tablekeeper.engine.model.effects import Add, Append, Change, Effect, Set, Tell, Tick
from tablekeeper.engine.model.fields import Flag
from tablekeeper.engine.model.records import Record
from tablekeeper.engine.rules.core.clocks import read as read_clock
from tablekeeper.engine.rules.core.offers import Offer, Prompter
from tablekeeper.engine.rules.core.reader import CampaignReader
from tablekeeper.engine.rules.core.sheet import Sheet
from tablekeeper.engine.rules.moves import idle
from tablekeeper.engine.rules.story import scene_clocks, scenes


def event(sheet: Sheet, group: str, label: str, track: str, by: int) -> Offer:
    """Return an offer that moves one track in one click, and says why in the journal."""
    change = Change(field=track, by=by)
    overflows = by > 0 and track in ("stress", "wounds")
    why_not = "" if overflows else idle(sheet, (change,))
    effects = (Tell(text=f"· {label}"), *raising(sheet, track, by))
    return Offer(
        f"{track}.{slug(label)}.{abs(by)}", f"{label} {signed(by)}", effects, group, why_not=why_not
    )


def raising(sheet: Sheet, track: str, by: int) -> Iterator[Effect]:
    """Yield the effects of moving a track. A new wound undoes first aid."""
    if track == "wounds" and by > 0 and sheet["stabilised"]:
        yield Set(field="stabilised", to=0)
    yield Change(field=track, by=by)


def remark(words: str, group: str = "") -> Offer:
    return Offer(f"remark.{words}", "", group=group, hint=words)


def setback(text: str, record: str = "") -> Effect:
    return Append(record=record, field="setbacks", row={"name": text})


def thread(category: str, name: str, who: tuple[str, ...] = (), **more: object) -> Effect:
    return Add(kind="thread", name=name, fields={"category": category, "who": who, **more})


def burned_cover(record: str = "") -> Effect:
    return Add(record=record, kind="thread", name="A cover identity", fields={"category": "burned"})


def threads(sheet: Sheet, category: str | None = None) -> list[Record]:
    """Return the character's ledger entries that are still open."""
    held = scenes.of(sheet.reader, sheet.record.id, "thread")
    return [each for each in held if not each["settled"] and category in (None, each["category"])]


def no_fate(sheet: Sheet) -> str:
    return "" if sheet["fate"] else f"{sheet.record.name} has no Fate left."


def clocks_for_time(reader: CampaignReader, scene: Record | None) -> list[Record]:
    """Return the clocks that Time can tick, the scene's first.

    A chase's clocks move by the chase's own rule.
    """
    clocks = {
        each.id: each
        for each in (*scene_clocks.clocks_in_play(reader, scene), *scene_clocks.live_clocks(reader))
    }
    return [each for each in clocks.values() if not read_clock(each).full and not each["chase"]]


def time_passes(sheet: Sheet, ask: Prompter, ticks: int = 1) -> Iterator[Effect]:
    clocks = {each.id: each.name for each in clocks_for_time(sheet.reader, None)}
    if (
        clocks
        and (
            chosen := ask.one_of(
                "clock", f"Time passes: +{ticks} on", clocks | {"none": "No clock"}
            )
        )
        != "none"
    ):
        yield Tick(record=chosen, by=ticks)


def heat_if(ask: Prompter, label: str, *, usually: bool = False) -> Iterator[Effect]:
    if ask(Flag(id="noticed", label=f"{label}: Heat +1", default=usually)):
        yield Change(field="heat", by=1)
