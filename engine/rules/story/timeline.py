"""The campaign's time, and the events and clock ticks that it will bring."""

import re
from collections.abc import Iterator
from enum import StrEnum
from typing import NamedTuple

from tablekeeper.engine.base.errors import Refusal
from tablekeeper.engine.base.text import counted, fold, listed
from tablekeeper.engine.model.fields import Number
from tablekeeper.engine.model.records import Record
from tablekeeper.engine.rules.core import clocks, settings
from tablekeeper.engine.rules.core.game_data import GameData
from tablekeeper.engine.rules.core.reader import CampaignReader
from tablekeeper.engine.rules.story import dates, factions, scene_clocks, scenes
from tablekeeper.engine.rules.story.dates import DAY, HOUR, SPANS, Calendar
from tablekeeper.engine.rules.story.views import Event, Mission, MissionStatus, TimedClock

FEATURE = "timeline"
NOW, FED, CALENDAR = "world_minutes", "world_fed_day", "world_calendar"


class State(StrEnum):
    TO_COME = ""
    HAPPENED = "happened"
    PREVENTED = "prevented"


class Beat(NamedTuple):
    """An event, or a tick that time will bring."""

    minutes: int
    record: Record
    words: str
    state: State = State.TO_COME
    tick: int = 0
    """Which of a clock's ticks it is."""


def available(game: GameData) -> bool:
    return FEATURE in game.features


def is_kept(reader: CampaignReader) -> bool:
    """Return whether the campaign has begun to keep time."""
    return available(reader.system) and reader.setting(NOW) is not None


def start(reader: CampaignReader) -> int | None:
    """Return the time that the campaign showed before any had passed."""
    field = settings.find(reader.system, NOW)
    return field.initial() if isinstance(field, Number) else None


def now(reader: CampaignReader) -> int:
    return int(settings.value(reader, NOW))


def calendar(reader: CampaignReader) -> Calendar:
    return dates.decoded(settings.value(reader, CALENDAR))


def light_minutes(game: GameData) -> int:
    """Return the length of the span that the game's lights burn by."""
    return SPANS.get(game.gear.turn, dates.TURN)


def span_words(minutes: int) -> str:
    """Return a length of time, such as "a turn" or "2 days and 3 hours"."""
    if single := {dates.TURN: "a turn", HOUR: "an hour", DAY: "a day"}.get(minutes):
        return single
    parts = ((minutes // DAY, "day"), (minutes % DAY // HOUR, "hour"), (minutes % HOUR, "minute"))
    return listed(counted(count, noun) for count, noun in parts if count)


def minutes_until(reader: CampaignReader, written: str) -> int:
    """Return the minutes in "3 days" or "2 hours 30 minutes", or until "dawn" or a date."""
    text, units = fold(written), {"minute": 1, **SPANS}
    span = r"(\d{1,6}|an?) ?(mi|m|t|h|d|w)(?:n|nute|urn|r|our|ay|eek)?s?\b(?:,? (?:and )?)?"
    if re.fullmatch(f"(?:{span})+", text):
        by_letter = {name[0]: length for name, length in units.items()}
        found = re.findall(span, text)
        return sum((int(n) if n.isdecimal() else 1) * by_letter[unit[0]] for n, unit in found)
    start = now(reader)
    day, minute = calendar(reader).read(text.removeprefix("until "), start)
    until = dates.at(day, start % DAY if minute is None else minute)
    if until <= start and day == dates.day_of(start) and minute is not None:
        until += DAY
    if until <= start:
        raise Refusal("That is not ahead. Undo takes time back.")
    return until - start


def beat_of(event: Record) -> Beat:
    view = Event(event)
    state = State.HAPPENED if view.done else State.PREVENTED if view.prevented else State.TO_COME
    return Beat(dates.at(view.day, view.hour * HOUR), event, event.name, state)


def when_words(reader: CampaignReader, minutes: int, *, near: bool = True) -> str:
    """Return "5 Thaw" or "Tomorrow, 18:00". The first minute of a day stands for the whole day."""
    day, ahead = dates.day_of(minutes), dates.day_of(minutes) - dates.day_of(now(reader))
    names = calendar(reader)
    name = names.with_year(day) if abs(ahead) > 150 else names.name(day)
    name = {0: "Today", 1: "Tomorrow"}.get(ahead, name) if near else name
    return name + f", {dates.time_of(minutes)}" * bool(minutes % DAY)


def live_events(reader: CampaignReader) -> list[Record]:
    """Return every event but those of finished missions, whose threat is over."""
    return [
        event
        for event in (reader.records(["event"]) if available(reader.system) else ())
        if not (holder := reader.find(event.parent))
        or holder.kind != "mission"
        or Mission(holder).status is not MissionStatus.FINISHED
    ]


def period(game: GameData, clock: Record) -> int:
    """Return the minutes between a clock's ticks, or 0 if it does not tick with time."""
    timed = TimedClock.of(game, clock)
    return SPANS.get(timed.ticks_each, 0) * timed.ticks_every


def period_words(game: GameData, clock: Record) -> str:
    timed = TimedClock.of(game, clock)
    if not timed.ticks_each:
        return ""
    several = counted(timed.ticks_every, timed.ticks_each)
    return f"ticks every {several if timed.ticks_every > 1 else timed.ticks_each}"


def at_tick(game: GameData, clock: Record, tick: int) -> str:
    """Return what happens at a clock's nth tick."""
    lines = TimedClock.of(game, clock).at_each_tick.strip("\n").split("\n")
    line = lines[tick - 1] if 1 <= tick <= len(lines) else ""
    return re.sub(r"^\s*(?:[-*]|\d{1,2}[.)])(?:\s+|$)", "", line).strip()


def timed_clocks(reader: CampaignReader) -> list[Record]:
    """Return the live clocks that time moves. A scene's moves only while that is on the table."""
    here = scenes.in_play(reader)
    return [
        clock
        for clock in scene_clocks.live_clocks(reader)
        if period(reader.system, clock) and not clocks.read(clock).full
        if not (holder := reader.find(clock.parent)) or holder.kind != "scene" or holder == here
    ]


def ticks_to_come(reader: CampaignReader, record: Record) -> Iterator[Beat]:
    clock, every = clocks.read(record), period(reader.system, record)
    first = now(reader) + max(1, every - TimedClock(record).minutes_waited)
    for number, tick in enumerate(range(clock.ticks + 1, clock.length + 1)):
        words = at_tick(reader.system, record, tick)
        if tick == clock.length:
            words = " · ".join(filter(None, (words, clock.when_full))) or f"{record.name} fills"
        yield Beat(first + number * every, record, words, tick=tick)


def outlook(reader: CampaignReader, clock: Record) -> str | None:
    """Return when time will fill a clock, "" for a faction's that it will not, or else None."""
    if period(reader.system, clock) and (ticks := list(ticks_to_come(reader, clock))):
        return f"Fills: {when_words(reader, ticks[-1].minutes)}"
    holder = reader.find(clock.parent)
    return "" if holder and holder.kind == "lore" else None


def beats(reader: CampaignReader, mission: Record | None = None) -> list[Beat]:
    """Return, in order, the events and the ticks that have something to say.

    Given a mission, they are its own, its factions' and the campaign's.
    """
    if not available(reader.system):
        return []
    events, ticking = list(reader.records(["event"])), timed_clocks(reader)
    if mission:
        holders = {None, mission.id, *(each.id for each in factions.of_mission(reader, mission))}
        events, ticking = (
            [it for it in some if it.parent in holders] for some in (events, ticking)
        )
    else:
        live = {each.id for each in live_events(reader)}
        events = [each for each in events if each.id in live or Event(each).done]
    ticks = (beat for clock in ticking for beat in ticks_to_come(reader, clock) if beat.words)
    return sorted((*map(beat_of, events), *ticks), key=lambda beat: beat.minutes)


def due(reader: CampaignReader, until: int) -> list[Beat]:
    """Return, in order, the events and ticks that fall due by a time."""
    events = (it for it in map(beat_of, live_events(reader)) if it.state is State.TO_COME)
    ticks = (beat for clock in timed_clocks(reader) for beat in ticks_to_come(reader, clock))
    coming = (beat for beat in (*events, *ticks) if beat.minutes <= until)
    return sorted(coming, key=lambda beat: beat.minutes)


def days_unfed(reader: CampaignReader) -> int:
    """Return the days that have passed since the party's rations were last seen to."""
    return max(0, dates.day_of(now(reader)) - int(settings.value(reader, FED)))
