"""Drafting people."""

from tablekeeper.engine.generator import tables
from tablekeeper.engine.generator.tables import Part
from tablekeeper.engine.generator.writer import Writer
from tablekeeper.engine.model.fields import Text
from tablekeeper.engine.model.records import Value
from tablekeeper.engine.rules.core.system import System
from tablekeeper.engine.rules.story import persons

FIGHTERS: tuple[Part, ...] = ("foe", "second")


def name(writer: Writer) -> str:
    def make() -> str:
        names = writer.random.choice(writer.tables.names["people"])
        return f"{writer.draw(names.given.split())} {writer.draw(names.family.split())}"

    return writer.unused(make)


def quirks(system: System, kind: str) -> dict[str, str]:
    """Return the quirks that a kind has fields for, each with its table."""
    fields, known = system.kind(kind).fields, tables.load(system.folder, system.genre).quirks
    return {key: table for key, table in known.items() if isinstance(fields.get(key), Text)}


def quirk(writer: Writer, key: str) -> str:
    return writer.line(writer.tables.words[writer.tables.quirks[key]])


def description(writer: Writer) -> str:
    """Draft how someone looks, with their manner if the game has no field for that."""
    return writer.say("{look}." if "manner" in personal(writer.system) else "{look}. {manner}.")


def role(writer: Writer, like: str) -> str:
    """Return another role for the same part in a story."""
    roles = writer.tables.roles
    return writer.draw(next((each for each in roles.values() if like in each), roles["contact"]))


def personal(system: System) -> dict[str, str]:
    """Return the fields for an NPC's manner, want and secret that the game has, by their tables."""
    kind = system.kind("npc")
    found = {"manner": "manner", "want": "want"} if persons.applies(system, kind) else {}
    return found | ({"secret": field.id} if (field := persons.secret_field(kind)) else {})


def trait(writer: Writer, table: str) -> str:
    """Draft a manner, a want or a secret. A want reads on from the word "Wants"."""
    return writer.word(table) if table == "want" else writer.line(writer.tables.words[table])


def part_for(writer: Writer, job: str) -> Part:
    """Return the part that someone with a job would play. Only a fighter is a second."""
    if not job:
        return writer.random.choice(("contact", "subject", "second"))
    words = {word.removesuffix("s") for word in job.lower().split()}
    return "contact" if words.isdisjoint(writer.tables.words["fighters"]) else "second"


def npc(writer: Writer, part: Part, job: str = "", want: str = "") -> dict[str, Value]:
    """Return an NPC's values. What the game has no field for goes in the notes."""
    kind, fields = writer.system.kind("npc"), personal(writer.system)
    job = job or writer.draw(writer.tables.roles[part])
    values: dict[str, Value] = {
        key: quirk(writer, key)
        for key in quirks(writer.system, "npc")
        if key not in fields.values()
    }
    values |= {key: trait(writer, table) for table, key in fields.items()}
    notes = []
    if field := persons.role_field(kind):
        values[field.id] = job
    else:
        notes.append(f"{job}.")
    if "want" in fields:
        values |= {"just_a_person": part not in FIGHTERS, "want": want or values["want"]}
    else:
        notes.append(f"Wants {want or writer.word('want')}.")
    if "secret" not in fields and "secret" not in values:
        notes.append(writer.say("**Secret.** {secret}."))
    values |= {"notes": description(writer), "gm_notes": "\n".join(notes)}
    return values | _numbers(writer, part, job)


def _numbers(writer: Writer, part: Part, job: str) -> dict[str, Value]:
    known, values = writer.tables, dict[str, Value]()
    if spreads := known.spreads.get(part) or known.spreads.get("contact"):
        stats = list(dict.fromkeys(known.stats.values()))
        writer.random.shuffle(stats)
        stats.sort(key=lambda stat: stat != known.stats.get(known.roles[part].get(job, "")))
        values |= zip(stats, writer.random.choice(spreads), strict=False)
    return values | writer.random.choice(
        known.extras.get(part) or known.extras.get("contact") or ({},)
    )
