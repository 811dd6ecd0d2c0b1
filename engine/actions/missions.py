"""Preparing and running missions."""

import re
from dataclasses import replace

from tablekeeper.engine import limits
from tablekeeper.engine.actions import journal, records, turns
from tablekeeper.engine.campaign import Campaign
from tablekeeper.engine.errors import Refusal
from tablekeeper.engine.rules import copies, scenes
from tablekeeper.engine.rules.records import Record
from tablekeeper.engine.text import counted, fold, listed

_NUMBERS = (
    "two",
    "three",
    "four",
    "five",
    "six",
    "seven",
    "eight",
    "nine",
    "ten",
    "eleven",
    "twelve",
)


def templates(campaign: Campaign, kind: str) -> list[Record]:
    return [entry for entry in campaign.library([kind]) if entry.parent is None]


def keep_as_template(campaign: Campaign, record_id: str) -> str:
    original = campaign.get(record_id)
    with campaign.step(f"Keep {original.name} as a template"):
        template, *contents = copies.fresh(campaign, original, in_library=True)
        campaign.store.records.add([replace(template, parent=None), *contents])
    return template.id


def from_template(campaign: Campaign, template_id: str, parent: str | None = None) -> str:
    template = campaign.get(template_id)
    with campaign.step(f"Add {template.name} from its template"):
        made, *contents = copies.fresh(campaign, template)
        made = replace(made, parent=parent, name=records.free_name(campaign, made.kind, made.name))
        records.check_parent(campaign, made)
        campaign.store.records.add([made, *contents])
    return made.id


def carry_over(campaign: Campaign, mission_id: str, target_id: str) -> None:
    """Move a mission's unplayed scenes, with their clocks, to the end of another."""
    mission, target = campaign.get(mission_id), campaign.get(target_id)
    with campaign.step("Carry scenes over") as step:
        waiting = [scene for scene in scenes.of(campaign, mission_id) if not scene["played"]]
        if not waiting:
            raise Refusal(f"{mission.name} has no unplayed scenes.")
        for scene in waiting:
            records.move(campaign, scene.id, target_id)
        step.label = f"Carry {counted(len(waiting), 'scene')} into {target.name}"


def set_options_up(campaign: Campaign, scene_id: str) -> None:
    """Add an empty option for each slot that the scene lacks, or else one more."""
    scene, game = campaign.get(scene_id), campaign.system.scenes
    used = {option.get("slot") for option in scene["options"]}
    new = [{"slot": slot.id} for slot in game.slots if slot.id not in used] or [{}]
    if (kind := scenes.type_of(campaign.system, scene)) and kind.stats:
        new = [row | {"stat": kind.stats[n % len(kind.stats)]} for n, row in enumerate(new)]
    records.set_field(campaign, scene_id, "options", [*scene["options"], *new])


def end_scene(campaign: Campaign, scene_id: str) -> str | None:
    """Mark a scene as played, and return the next one that is not."""
    scene = campaign.get(scene_id)
    with campaign.step(f"End {scene.name}"):
        if scene["played"]:
            raise Refusal(f"{scene.name} has already been played.")
        records.write(campaign, scene_id, {"played": True})
        journal.event(campaign, scene_id, "was played")
        turns.clear_scene(campaign, scene)
        if (mission := campaign.find(scene.parent)) and mission["status"] == "planned":
            records.write(campaign, mission.id, {"status": "running"})
    order = scenes.of(campaign, scene.parent)
    at = next((n for n, each in enumerate(order) if each.id == scene_id), 0)
    return next((each.id for each in order[at:] + order[:at] if not each["played"]), None)


def set_done(campaign: Campaign, objective_id: str, done: bool) -> None:
    objective = campaign.get(objective_id)
    with campaign.step(f"{'Achieve' if done else 'Reopen'} {objective.name}"):
        if objective["done"] != done:
            records.write(campaign, objective_id, {"done": done})
            journal.event(campaign, objective_id, "is achieved" if done else "is open again")


def finish(campaign: Campaign, mission_id: str) -> None:
    """Finish a mission and, the first time, pay its rewards.

    Each of the party gets the experience. The money is shared, with any odd coins going to the
    first of them, and the items go to the party's stash.
    """
    with campaign.step(f"Finish {campaign.get(mission_id).name}") as step:
        mission = campaign.get(mission_id)
        if mission["status"] == "finished" and mission["paid"]:
            raise Refusal(f"{mission.name} is already finished.")
        party, items = scenes.party(campaign, mission), scenes.of(campaign, mission_id, "item")
        due = not mission["paid"]
        if due and not party and (mission["experience"] or mission["money"]):
            raise Refusal("There is no character to pay the rewards to.")
        records.write(campaign, mission_id, {"status": "finished", "paid": True})
        journal.event(campaign, mission_id, "is finished")
        if not due:
            return
        for number, member in enumerate(party):
            share, odd = divmod(mission["money"], len(party))
            for field, amount in (
                ("experience", mission["experience"]),
                ("purse", share + (number < odd)),
            ):
                if amount and field in member.values:
                    records.write(campaign, member.id, {field: member[field] + amount})
                    journal.changed(campaign, member.id, field, member[field])
        campaign.store.records.place({item.id: (None, frozenset()) for item in items})
        for item in items:
            journal.event(campaign, item.id, "is the party's reward for {other}", mission_id)
        paid = [
            f"{mission['experience']:,} experience each" * bool(mission["experience"]),
            f"{mission['money']:,} in money between them" * bool(mission["money"]),
            f"{counted(len(items), 'item')} in the stash" * bool(items),
        ]
        if any(paid):
            step.notices.append(f"The party has {listed(filter(None, paid))}.")


def read_group(text: str) -> tuple[int, str] | None:
    """The number and the name in "Three guards" or "3 x Guard"."""
    match = re.fullmatch(
        r"(\d{1,3}|[a-z]+)\s*(?:[x×]\s)?\s*(?<=\s)(\S.*)", text.strip(), re.IGNORECASE
    )
    word = match[1].lower() if match else ""
    count = int(word) if word.isdecimal() else _NUMBERS.index(word) + 2 if word in _NUMBERS else 0
    return (count, match[2]) if match and count > 1 else None


def add_npcs(campaign: Campaign, text: str, scene_id: str | None = None) -> list[str]:
    """Add an NPC by name, to a scene's cast too, which an NPC who has that name just joins.
    "Three guards" makes three, copied from an NPC who is called that if there is one."""
    with campaign.step("Add an NPC") as step:
        if group := read_group(text):
            count, name = group
            singular = _singular(name)
            known = [
                each
                for each in campaign.listing("npc")
                if f" {fold(each.name)}".endswith((f" {fold(singular)}", f" {fold(name)}"))
            ]
            if known:
                made = add_copies(campaign, min(known, key=lambda each: len(each.name)).id, count)
            else:
                made = [
                    records.create(campaign, "npc", each)
                    for each in _numbered(campaign, singular[:1].upper() + singular[1:], count)
                ]
        else:
            here = campaign.get(scene_id)["cast"] if scene_id else None
            made = [
                each.id
                for each in campaign.listing("npc")
                if here is not None
                and each.id not in here
                and fold(each.name) == fold(text.strip())
            ][:1] or [records.create(campaign, "npc", text.strip())]
        _join(campaign, scene_id, made)
        step.label = f"Add {text.strip() or campaign.get(made[0]).name}"
    return made


def _singular(name: str) -> str:
    for ending, instead in (
        (r"(?<=ol|el|ar|al)ves|(?<=thie)ves", "f"),
        (r"(?<=wi|ni)ves", "fe"),
        ("men", "man"),
        ("(?<=zomb)ies|(?<=pix)ies", "ie"),
        ("ies", "y"),
        (r"(?<=ch|sh|ss)es|(?<=x)es|(?<!s)s", ""),
    ):
        if (changed := re.sub(f"(?:{ending})$", instead, name)) != name:
            return changed
    return name


def add_copies(
    campaign: Campaign, record_id: str, count: int, scene_id: str | None = None
) -> list[str]:
    """Numbered copies with their own tracks and gear. In a scene they replace the original."""
    original, made = campaign.get(record_id), []
    with campaign.step(f"Add {count} of {original.name}"):
        for name in _numbered(campaign, original.name, count, original.kind):
            copy, *contents = copies.fresh(campaign, original)
            campaign.store.records.add([replace(copy, name=name), *contents])
            made.append(copy.id)
        _join(
            campaign,
            scene_id,
            made,
            instead_of=record_id if original.name == copies.stem_of(original.name) else "",
        )
    return made


def _numbered(campaign: Campaign, name: str, count: int, kind: str = "npc") -> list[str]:
    if not 1 <= count <= limits.COPIES:
        raise Refusal(f"Make from 1 to {limits.COPIES} copies at a time, not {count}.")
    stem = copies.stem_of(name)
    taken = {fold(each.name) for each in campaign.listing(kind, stem)}
    names = (f"{stem} {number}" for number in range(1, len(taken) + count + 1))
    return [each for each in names if fold(each) not in taken][:count]


def _join(campaign: Campaign, scene_id: str | None, ids: list[str], instead_of: str = "") -> None:
    if scene := campaign.find(scene_id):
        cast = [each for each in scene["cast"] if each != instead_of]
        records.write(campaign, scene.id, {"cast": [*cast, *ids]})
