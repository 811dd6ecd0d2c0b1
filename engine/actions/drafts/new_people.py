"""Drafts an NPC who belongs to no mission."""

import re

from tablekeeper.engine.actions import journal, records, revealing
from tablekeeper.engine.actions.drafts import steps
from tablekeeper.engine.campaign import Campaign
from tablekeeper.engine.generator import people
from tablekeeper.engine.rules.story.views import Person


def npc(
    campaign: Campaign, seed: int | None = None, scene_id: str | None = None, *, wanted: str = ""
) -> str:
    """Draft an NPC, who joins the cast of the scene if one is given.

    What is `wanted` is their name if it starts with a capital, and otherwise their job.
    """
    label = f"Invent {wanted or 'an NPC'}"
    with campaign.step(label) as step, steps.drafting(campaign, label, seed) as writer:
        host = steps.of_kind(campaign, scene_id, "scene") if scene_id else None
        name, job = people.name(writer), ""
        if wanted[:1].islower():
            job = re.sub(r"^(an?|the) ", "", wanted).capitalize()
        values = people.npc(writer, people.part_for(writer, job), job)
        made = records.create(campaign, "npc", name if job else wanted or name, values)
        if host:
            records.write(campaign, host.id, {"cast": [*host["cast"], made]})
        elif campaign.setting("night"):
            revealing.bring_into_play(campaign, [made])
        journal.in_play(campaign, made, f"turns up ({job.lower()})" if job else "turns up")
        person = campaign.get(made)
        manner = Person.of(campaign.system, person).manner
        step.notices.insert(0, f"{person.name}: {person['notes']}" + f" {manner}." * bool(manner))
    return made
