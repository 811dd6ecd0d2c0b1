"""Effort: its dice, and what it does to hit points and to a scene's tasks."""

from collections.abc import Iterator

from tablekeeper.engine.errors import Refusal
from tablekeeper.engine.rules import lasting, scenes, settings, targets, traits
from tablekeeper.engine.rules.effects import Change, Edit, Effect, Tell
from tablekeeper.engine.rules.modifiers import figure, summed
from tablekeeper.engine.rules.offers import Asking
from tablekeeper.engine.rules.rolls import Modifier
from tablekeeper.engine.rules.sheet import Sheet
from tablekeeper.engine.rules.traits import Trait
from tablekeeper.engine.text import signed

HEART = 10
DYING = "dying"
_CORE = {"basic": 4, "weapon": 6, "magic": 8, "ultimate": 12}
_MASTER = {"basic": 4, "weapon": 6, "gun": 8, "magic": 10, "ultimate": 12}


def sizes(sheet: Sheet) -> dict[str, int]:
    return _MASTER if settings.value(sheet.table, "master_edition") else _CORE


def in_hand(sheet: Sheet) -> list[Trait]:
    return [each for each in traits.of(sheet, "loot") if not each.is_off]


def bonuses(sheet: Sheet, field_id: str) -> list[Modifier]:
    """A stat, an effort bonus or armor, and the loot that adds to it."""
    loot = (each for each in in_hand(sheet) if each.row["adds_to"] == field_id)
    own = Modifier(sheet.kind.field(field_id).title, sheet[field_id])
    return [own, *(Modifier(each.name, each.row["by"]) for each in loot)]


def defense(sheet: Sheet) -> tuple[int, str]:
    parts = bonuses(sheet, "armor")
    if settings.value(sheet.table, "master_edition"):
        parts += bonuses(sheet, "constitution")
    return figure(10, "Base 10", parts)


def written(sheet: Sheet, kind: str, *, critical: bool = False, push: int = 0) -> str:
    """A natural 20 adds the d12, and each level of push a d4."""
    bonus = summed(bonuses(sheet, f"{kind}_effort"))
    more = "+d12" * critical + f"+{push if push > 1 else ''}d4" * bool(push)
    return f"d{sizes(sheet)[kind]}{more}" + signed(bonus) * bool(bonus)


def aim(sheet: Sheet, dice: str, foe: str, ask: Asking) -> Iterator[Effect]:
    """Roll it against someone's hit points or a task's hearts."""
    scene = scenes.in_play(sheet.table)
    listed = traits.of(Sheet(sheet.table, scene), "tasks") if scene else []
    tasks = {each.id: each for each in listed if not each.is_off}
    people = {each.id: each for each in targets.near(sheet)}
    foes = (each for each in people.values() if each.kind != sheet.kind.id and each["hit_points"])
    names = {each.id: each.name for each in foes}
    names |= {key: each.name for key, each in tasks.items()}
    names |= {key: each.name for key, each in people.items()}
    upon = ask.one_of("upon", "Upon", names | {"none": "Just roll"}, foe if foe in names else "")
    amount = max(0, ask.roll("effort", "Effort", dice))
    if upon in people:
        yield from damage(ask, Sheet(sheet.table, people[upon]), amount)
    elif scene and upon in tasks:
        task = tasks[upon]
        needed = task.row["hearts"] * HEART
        done = min(needed, task.row["effort"] + amount)
        text = (
            f"finishes {task.name}" if done == needed else f"has {task.name} at {done} of {needed}"
        )
        changes = {"effort": done, "done": done == needed}
        ask.say(f"{sheet.record.name} {text}.")
        yield Edit(record=scene.id, field="tasks", index=task.place, to=changes)
        yield Tell(text=text)


def mend(sheet: Sheet, dice: str, ask: Asking) -> Iterator[Effect]:
    patient = ask.record("upon", "Heal", [sheet.record, *targets.allies(sheet)])
    return heal(Sheet(sheet.table, patient), max(0, ask.roll("effort", "Effort", dice)))


def damage(ask: Asking, victim: Sheet, amount: int) -> Iterator[Effect]:
    """A character who drops to 0 is dying, on a timer."""
    record, left = victim.record, max(0, victim["hit_points"] - amount)
    ask.say(f"{record.name} is left with {left} of {victim['hit_points_max']}.")
    yield Change(record=record.id, field="hit_points", by=-amount)
    if left or not victim["hit_points"]:
        return
    if record.kind == "character":
        rounds = ask.roll("dying", "Rounds to live", "1d4")
        yield lasting.add(record, "Time to live", DYING, until="rounds", rounds=rounds)
    else:
        yield Tell(record=record.id, text="is defeated")


def heal(patient: Sheet, amount: int) -> Iterator[Effect]:
    record = patient.record
    if patient["hit_points"] == patient["hit_points_max"]:
        raise Refusal(f"{record.name} is unhurt.")
    yield Change(record=record.id, field="hit_points", by=amount)
    yield from (lasting.end(record, row) for row in lasting.on(record, DYING) if amount)
