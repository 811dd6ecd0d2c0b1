"""Missions and their scenes: what a scene's type suggests, and what its options come to."""

from contextlib import suppress
from dataclasses import dataclass
from html import escape

from tablekeeper.engine.errors import Refusal
from tablekeeper.engine.rules import markup
from tablekeeper.engine.rules.clocks import read as read_clock
from tablekeeper.engine.rules.fields import Choice, Rows, Tone
from tablekeeper.engine.rules.records import Record, Value, Values
from tablekeeper.engine.rules.schema import SceneType, Slot
from tablekeeper.engine.rules.sheet import Sheet
from tablekeeper.engine.rules.system import System
from tablekeeper.engine.rules.table import Live, Table, ancestors
from tablekeeper.engine.text import percent

_COLOURS = {"green": "#2e9e5b", "blue": "#3b82d6", "amber": "#d98a1c", "red": "#d6453b"}


def of(table: Table, mission: str | None, kind: str = "scene") -> list[Record]:
    """A mission's scenes in order or, given another kind, those that it holds."""
    return [child for child in table.children(mission) if child.kind == kind] if mission else []


def in_play(table: Table) -> Record | None:
    """The scene that is on the table."""
    return table.find(table.remembered("scene")) if isinstance(table, Live) else None


def present(table: Table) -> list[Record]:
    """The party, and then the rest of the cast of the scene in play."""
    scene = in_play(table)
    found = {each.id: each for each in party(table, table.find(scene.parent) if scene else None)}
    for each in filter(None, map(table.find, scene["cast"] if scene else ())):
        found.setdefault(each.id, each)
    return list(found.values())


def party(table: Table, mission: Record | None = None) -> tuple[Record, ...]:
    """The characters in a mission's cast or, if it names none, all of them."""
    everyone = table.records(["character"])
    cast = mission.values.get("cast", ()) if mission else ()
    return tuple(each for each in everyone if each.id in cast) or everyone


def clocks_in_play(table: Table, scene: Record | None) -> list[Record]:
    """The scene's clocks, then its mission's, then the campaign's."""
    holders = [each.id for each in (scene, *ancestors(table, scene))] if scene else []
    clocks = table.records(["clock"])
    return [clock for holder in (*holders, None) for clock in clocks if clock.parent == holder]


def clocks_to_tick(table: Table) -> list[Record]:
    """Those in play now that are not full."""
    return [each for each in clocks_in_play(table, in_play(table)) if not read_clock(each).full]


def live_clocks(table: Table) -> list[Record]:
    """All but those of finished missions and their scenes."""
    return [
        clock
        for clock in table.records(["clock"])
        if not any(
            each.kind == "mission" and each["status"] == "finished"
            for each in ancestors(table, clock)
        )
    ]


def running_clocks(table: Table) -> list[Record]:
    """The live clocks that have started, and are not yet full."""
    clocks = ((record, read_clock(record)) for record in live_clocks(table))
    return [record for record, clock in clocks if clock.ticks and not clock.full]


def waiting(table: Table) -> list[Record]:
    """The missions that are running, and then those that are planned."""
    missions = table.records(["mission"])
    return [
        each for status in ("running", "planned") for each in missions if each["status"] == status
    ]


def type_of(system: System, scene: Record) -> SceneType | None:
    return next((each for each in system.scenes.types if each.id == scene.values.get("type")), None)


def suggestion(system: System, scene: Record) -> str:
    """Such as "Infiltration · Cover, Reflex · costs lean to Position, Heat, Time"."""
    if (kind := type_of(system, scene)) is None:
        return ""
    stats, bias = (", ".join(map(str.capitalize, words)) for words in (kind.stats, kind.bias))
    return " · ".join(filter(None, (kind.title, stats, bias and f"costs lean to {bias}")))


@dataclass(frozen=True, slots=True)
class Choosing:
    """One of a scene's options, as it is offered at the table."""

    number: int
    slot: Slot | None
    stat: str
    skill: str
    difficulty: str
    tone: Tone | None
    action: str
    rationale: str
    answers: Values
    """What it sets up in the roll panel."""
    chances: tuple[tuple[str, float], ...]
    """Each of the party by name, with their chance of success."""

    @property
    def odds(self) -> str:
        return " · ".join(f"{name.split()[0]} {percent(chance)}" for name, chance in self.chances)


def options(table: Table, scene: Record) -> list[Choosing]:
    system, found = table.system, []
    field = system.kind("scene").field("options")
    assert isinstance(field, Rows)
    columns = {column.id: column for column in field.columns}
    for number, row in enumerate(scene.values.get("options", ()), 1):
        shown = {name: column.show(row[name]) for name, column in columns.items()}
        ladder = columns.get("difficulty")
        rung = ladder.option(row["difficulty"]) if isinstance(ladder, Choice) else None
        if shown.get("difficulty", "").isdecimal():
            shown["difficulty"] = f"Difficulty {shown['difficulty']}"
        answers, chances = answers_of(table, scene, row), []
        if roll := system.rolls.get(system.scenes.roll):
            for member in party(table, table.find(scene.parent)):
                plan = roll.plan(Sheet(table, member), answers)
                chances += [] if plan.why_not else [(member.name, roll.success(plan.inputs))]
        found.append(
            Choosing(
                number,
                next((slot for slot in system.scenes.slots if slot.id == row.get("slot")), None),
                shown.get("stat", ""),
                shown.get("skill", ""),
                shown.get("difficulty", ""),
                rung.tone if rung else None,
                row["action"],
                row["rationale"],
                answers,
                tuple(chances),
            )
        )
    return found


def options_text(table: Table, scene: Record) -> str:
    """The options in the game's own text format, to paste into a chat."""
    spec = table.system.scenes
    lines = [
        spec.option_text.format(
            number=option.number,
            colour=_COLOURS.get(option.tone or "", "#888888"),
            stat=option.stat.upper(),
            skill=escape(option.skill.upper(), quote=False),
            difficulty=option.difficulty.upper(),
            action=escape(markup.plain(option.action), quote=False),
            rationale=escape(markup.plain(option.rationale), quote=False),
        )
        for option in options(table, scene)
    ]
    return "\n".join([*filter(None, [spec.options_heading]), *lines])


def answers_of(table: Table, scene: Record, row: Values) -> dict[str, Value]:
    """A column answers the prompt that the game ties it to, if its value is one of the choices.
    A prompt that comes from a list of traits is answered with a trait's name."""
    system = table.system
    answers: dict[str, Value] = {"scene": scene.id}
    if roll := system.rolls.get(system.scenes.roll):
        declared = roll.spec.inputs + roll.spec.prompts
        for column, prompt in system.scenes.answers.items():
            with suppress(Refusal):
                if row.get(column) and any(each.id == prompt for each in declared):
                    answers[prompt] = roll.field(prompt).parse(row[column])
                elif row.get(column):
                    answers[prompt] = row[column]
    return answers
