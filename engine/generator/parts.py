"""What can be rerolled on a record, and fresh values for the parts that lie within it."""

from tablekeeper.engine.generator import beats, people, places, plots, tables
from tablekeeper.engine.generator import writer as writing
from tablekeeper.engine.model.records import Record, Value, Visibility
from tablekeeper.engine.rules.core.system import System
from tablekeeper.engine.rules.story import persons
from tablekeeper.engine.rules.story.views import Lore, LoreCategory, Scene

_OPTION = "option:"


def has_any(record: Record) -> bool:
    """Return whether `of` would find any parts, without loading the tables as it does."""
    place = record.kind == "lore" and Lore(record).category is LoreCategory.PLACE
    return place or record.kind in ("mission", "objective", "scene", "npc", "character")


def of(system: System, record: Record) -> dict[str, str]:
    """Return the id and label of each part that can be rerolled."""
    fields, found = system.kind(record.kind).fields, {"name": "Name"}
    match record.kind:
        case "mission":
            return found | {
                "brief": "Brief",
                "objectives": "Objectives",
                "twist": "Twist and hidden objective",
                "clock": "Clock",
                "rewards": "Rewards",
            }
        case "objective":
            return {"name": "Objective"}
        case "scene":
            found |= {key: fields[key].title for key in beats.TEXTS}
            found |= {_OPTION + slot.id: f"{slot.title} option" for slot in system.scenes.slots}
            return found | {"options": "All options", "clock": "Clock", "scene": "Whole scene"}
        case "lore" if Lore(record).category is LoreCategory.PLACE:
            return found | {"notes": "Description", "gm_notes": "Secret"}
        case "npc" | "character":
            if record.kind == "npc":
                if role := persons.role_field(system.kind("npc")):
                    found[role.id] = role.title
                found["notes"] = "Description"
                found |= {key: fields[key].title for key in people.personal(system).values()}
            if quirks := people.quirks(system, record.kind):
                found |= {key: fields[key].title for key in quirks} | {"quirks": "All quirks"}
            if any(not record[key].strip() for key in quirks):
                found["missing_quirks"] = "Missing quirks"
            return found
    return {}


def name(writer: "writing.Writer", record: Record) -> str:
    match record.kind:
        case "mission":
            return plots.name(writer)
        case "scene":
            return writer.title(beats.nearest(writer, record).name)
        case "objective":
            main, side, hidden = plots.goal_tables(writer)
            if record.visibility == Visibility.HIDDEN:
                return writer.title(hidden)
            is_main = any(writing.written_from(line, record.name) for line in main)
            return writer.title(main if is_main else side)
        case "lore":
            if known := places.sort_in(writer, record.name):
                return places.name(writer, known.sort)
            return places.new_name(writer, writer.random.choice(tables.SETTINGS))
    return people.name(writer)


def values(writer: "writing.Writer", record: Record, part: str) -> dict[str, Value]:
    if record.kind == "mission":
        return {"brief": plots.brief(writer)}
    if record.kind == "scene":
        return _scene(writer, record, part)
    if record.kind == "lore":
        return {part: places.values(writer, record.name)[part]}
    if record.kind == "npc":
        if (role := persons.role_field(writer.system.kind("npc"))) and part == role.id:
            return {part: people.role(writer, record[part])}
        for table, key in people.personal(writer.system).items():
            if part == key:
                return {part: people.trait(writer, table)}
    if part == "notes":
        return {part: people.description(writer)}
    return {
        key: people.quirk(writer, key)
        for key in people.quirks(writer.system, record.kind)
        if part in (key, "quirks") or (part == "missing_quirks" and not record[key].strip())
    }


def _scene(writer: "writing.Writer", scene: Record, part: str) -> dict[str, Value]:
    beat = beats.nearest(writer, scene)
    if part in beats.TEXTS:
        return {part: beats.text(writer, beat, part)}
    if part == "options":
        return {part: tuple(beats.options(writer, beat))}
    slot, rows = part.removeprefix(_OPTION), list(Scene(scene).options)
    at = next((n for n, row in enumerate(rows) if row["slot"] == slot), len(rows))
    for _ in range(10):
        new = beats.option(writer, beat, slot, beats.intents(writer.system)[slot])
        if all(row["action"] != new["action"] for row in rows):
            break
    return {"options": (*rows[:at], new, *rows[at + 1 :])}
