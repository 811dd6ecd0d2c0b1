"""Rerolls one part of a record, so that it still fits the rest."""

from collections.abc import Callable
from typing import TypeVar

from tablekeeper.engine.actions import records
from tablekeeper.engine.actions.drafts import holdings, new_scenes, steps, twists, ways
from tablekeeper.engine.base.errors import Refusal
from tablekeeper.engine.base.text import listed, quoted
from tablekeeper.engine.campaign import Campaign
from tablekeeper.engine.generator import beats, plots, premise
from tablekeeper.engine.generator import parts as pieces
from tablekeeper.engine.generator.writer import Writer
from tablekeeper.engine.model.records import Record
from tablekeeper.engine.rules.story import scenes
from tablekeeper.engine.rules.story.views import Mission

T = TypeVar("T")


def parts(campaign: Campaign, record_id: str) -> dict[str, str]:
    """Return what can be rerolled on a record: each part's id and label."""
    return pieces.of(campaign.system, campaign.get(record_id))


def reroll(campaign: Campaign, record_id: str, part: str, seed: int | None = None) -> None:
    """Change one part of a record to something else that fits the rest."""
    record, known = campaign.get(record_id), parts(campaign, record_id)
    if part == "missing_quirks" and "quirks" in known and part not in known:
        raise Refusal(f"{record.name} has no missing quirks.")
    if part not in known:
        choice = f" It has {listed(known)}." if known else ""
        raise Refusal(f"{record.name} has no part {quoted(part)} to reroll.{choice}")
    label = f"Reroll {known[part]} of {record.name}"
    with steps.drafting(campaign, label, seed, fresh=False) as writer:
        record = campaign.get(record_id)
        host = record if record.kind == "mission" else campaign.find(record.parent)
        writer.facts = premise.read(campaign, host, record)
        if part == "name":
            used = [record, *(campaign.children(record.parent) if record.parent else ())]
            names = [each.name for each in used]
            name = _other(lambda: pieces.name(writer, record), lambda new: new in names)
            records.rename(campaign, record_id, name)
        elif record.kind in ("mission", "scene") and part in _WHOLE:
            _WHOLE[part](campaign, writer, record)
        else:
            values = _other(
                lambda: pieces.values(writer, record, part),
                lambda new: any(record[key] == value for key, value in new.items()),
            )
            records.write(campaign, record_id, values)


def _other(make: Callable[[], T], same: Callable[[T], bool]) -> T:
    for _ in range(40):
        if not same(made := make()):
            return made
    raise Refusal("The generator has nothing else that fits here.")


def _reroll_scene(campaign: Campaign, writer: Writer, old: Record) -> None:
    """Redraft a scene as another beat at the same stage. Cast who were added by hand stay."""
    was = beats.nearest(writer, old)
    had = [was, *(beats.recognised(writer, each) for each in scenes.of(campaign, old.parent))]
    beat = beats.choose(
        writer, [b for b in beats.at_stage(writer, was.stage) if b not in had] or [was]
    )
    gone = premise.cast(campaign, writer.facts, was) if "plot" in writer.facts else []
    cast = premise.cast(campaign, writer.facts, beat) + [k for k in old["cast"] if k not in gone]
    name = _other(lambda: writer.title(beat.name), lambda new: new == old.name)
    records.rename(campaign, old.id, name)
    records.write(campaign, old.id, beats.values(writer, beat) | {"cast": cast})
    if beat.at != was.at:
        records.write(campaign, old.id, new_scenes.location(campaign, writer, beat))
    holdings.set_clock(campaign, old, *beats.clock(writer, beat))
    ways.follow(campaign, writer, old, was, beat)


def _reroll_clock(campaign: Campaign, writer: Writer, host: Record) -> None:
    ends = [each["when_full"] for each in scenes.of(campaign, host.id, "clock")]
    beat = beats.nearest(writer, host) if host.kind == "scene" else None
    clock = _other(
        lambda: beats.clock(writer, beat) if beat else plots.clock(writer),
        lambda new: new[1]["when_full"] in ends,
    )
    holdings.set_clock(campaign, host, *clock)


def _reroll_objectives(campaign: Campaign, writer: Writer, host: Record) -> None:
    old = scenes.of(campaign, host.id, "objective")
    names = _other(lambda: plots.objectives(writer), lambda new: new == [o.name for o in old])
    if old:
        records.delete(campaign, [each.id for each in old])
    holdings.add_objectives(campaign, host, names)


def _reroll_rewards(campaign: Campaign, writer: Writer, host: Record) -> None:
    values = _other(lambda: plots.rewards(writer), lambda new: new["money"] == Mission(host).money)
    records.write(campaign, host.id, values)
    if items := scenes.of(campaign, host.id, "item"):
        records.delete(campaign, [items[0].id])
    holdings.add_item(campaign, writer, host, unlike=items[0].name if items else "")


_WHOLE: dict[str, Callable[[Campaign, Writer, Record], None]] = {
    "scene": _reroll_scene,
    "clock": _reroll_clock,
    "objectives": _reroll_objectives,
    "rewards": _reroll_rewards,
    "twist": twists.replace,
}
