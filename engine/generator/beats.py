"""Drafting scenes: a lead, the trail, a visit, the road, the door, the crisis, and after."""

from collections.abc import Sequence

from tablekeeper.engine.generator import places, plots, rolls, tables
from tablekeeper.engine.generator.tables import INTENTS, Beat, Intent, Stage
from tablekeeper.engine.generator.writer import Writer, written_from
from tablekeeper.engine.model import markup
from tablekeeper.engine.model.records import Record, Value
from tablekeeper.engine.rules.core.system import System
from tablekeeper.engine.rules.story.views import Scene

TEXTS = ("pressure", "stakes", "exit", "read_aloud")
CLOSING: tuple[Stage, ...] = ("after", "road", "door", "lead")
"""The stages that suit one more scene at the end of a list, best first."""
ASIDE: tuple[Stage, ...] = ("visit", "trail", "road")
"""The stages that suit one more scene on a web."""


def arc(writer: Writer) -> list[Beat]:
    """Choose a beat for each stage of the mission's shape, with as many types as can be had."""
    chosen: list[Beat] = []
    for stage in writer.tables.shapes[writer.facts["shape"]].stages:
        fitting = [each for each in at_stage(writer, stage) if each not in chosen]
        chosen.append(choose(writer, fitting, [each.type for each in chosen]))
    return chosen


def keys(writer: Writer, beats: Sequence[Beat]) -> list[str]:
    return [key for key, beat in writer.tables.beats.items() if beat in beats]


def at_stage(writer: Writer, stage: Stage) -> list[Beat]:
    beats = writer.tables.beats
    if stage == "crisis":
        return [beats[key] for key in plots.plot(writer).crises]
    return [beat for beat in beats.values() if beat.stage == stage]


def choose(writer: Writer, beats: Sequence[Beat], types: Sequence[str] = ()) -> Beat:
    """Choose a beat that was seldom used lately, and whose type is seldom among `types`."""
    known = writer.tables.beats
    wear = {
        key: writer.used["beats", key] + types.count(known[key].type) for key in keys(writer, beats)
    }
    return known[writer.random.choice([key for key in wear if wear[key] == min(wear.values())])]


def another(writer: Writer, scenes: Sequence[Record], stages: Sequence[Stage]) -> Beat:
    """Return a beat that these scenes lack, at the first of the stages that they have least."""
    had = list(filter(None, (recognised(writer, scene) for scene in scenes)))
    stage = min(stages, key=[each.stage for each in had].count) if scenes else "lead"
    fitting = at_stage(writer, stage)
    return choose(writer, [beat for beat in fitting if beat not in had] or fitting)


def recognised(writer: Writer, scene: Record) -> Beat | None:
    """Return the beat that a scene was drafted from, told by what is left of its words."""
    text = "\n".join(markup.strings(scene.values))
    found = {
        beat: sum(written_from(line, text) for line in _lines(beat))
        for beat in writer.tables.beats.values()
        if beat.type == Scene(scene).type or not _offered(writer.system, beat)
    }
    return max(found, key=found.__getitem__) if any(found.values()) else None


def nearest(writer: Writer, scene: Record) -> Beat:
    """Return the scene's own beat or, for one that was written by hand, any of its type."""
    beats = list(writer.tables.beats.values())
    alike = [beat for beat in beats if beat.type == Scene(scene).type]
    return recognised(writer, scene) or writer.random.choice(alike or beats)


def text(writer: Writer, beat: Beat, key: str) -> str:
    line = writer.line(getattr(beat, key))
    if key != "read_aloud":
        return line
    known = places.sort_in(writer, writer.facts.get(beat.at, ""))
    sights = known.place.sights if known else writer.tables.words["air"]
    if known and known.place.outside and beat.stage == "door":
        seen = writer.has_drawn(known.place.outside)  # from another door
        sights = writer.tables.words["air"] if seen else (known.place.outside,)
    return f"{writer.line(sights)} {line}"


def values(writer: Writer, beat: Beat) -> dict[str, Value]:
    return {key: text(writer, beat, key) for key in TEXTS} | {
        "type": beat.type if _offered(writer.system, beat) else "",
        "options": options(writer, beat),
    }


def clock(writer: Writer, beat: Beat) -> tuple[str, dict[str, Value]]:
    suggested = [
        n for each in writer.system.scenes.types if each.id == beat.type for n in each.clocks
    ]
    name = writer.draw(suggested or writer.tables.types[beat.type].clocks)
    ends = writer.tables.clocks.get(name) or [f"{line}." for line in beat.stakes]
    segments = writer.random.choice((4, 4, 6))
    return name, {"segments": segments, "colour": "amber", "when_full": writer.line(ends)}


def intents(system: System) -> dict[str, Intent]:
    """Return what each of the game's slots is for.

    One that its tables leave out goes by position.
    """
    known = tables.load(system.folder, system.genre).slots
    return {
        slot.id: known.get(slot.id, INTENTS[number % len(INTENTS)])
        for number, slot in enumerate(system.scenes.slots)
    }


def options(writer: Writer, beat: Beat) -> list[dict[str, Value]]:
    """Draft an option for each slot. A game without slots gets one of each intent."""
    slots = list(intents(writer.system).items()) or [("", intent) for intent in INTENTS]
    return [option(writer, beat, slot, intent) for slot, intent in slots]


def option(writer: Writer, beat: Beat, slot: str, intent: Intent) -> dict[str, Value]:
    """Draft an option, as a row with the columns that the game has."""
    entry = writer.draw(getattr(beat, intent) + getattr(writer.tables.types[beat.type], intent))
    approach, skill, difficulty, action, rationale = entry.split(" | ")
    cells = rolls.cells(writer, approach, skill, difficulty)
    cells |= {"slot": slot, "action": writer.say(action), "rationale": writer.say(rationale)}
    return rolls.row(writer.system.kind("scene").field("options"), cells)


def _offered(system: System, beat: Beat) -> bool:
    return any(each.id == beat.type for each in system.scenes.types)


def _lines(beat: Beat) -> list[str]:
    return [line for key in (*TEXTS, *INTENTS) for line in getattr(beat, key)]
