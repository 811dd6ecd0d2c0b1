"""Drafts a whole mission."""

from tablekeeper.engine.actions import records
from tablekeeper.engine.actions.drafts import holdings, locations, new_scenes, steps, twists, ways
from tablekeeper.engine.actions.drafts.casting import Casting
from tablekeeper.engine.campaign import Campaign
from tablekeeper.engine.generator import beats, plots, premise, sources
from tablekeeper.engine.generator.tables import MAIN_SETTINGS
from tablekeeper.engine.generator.writer import Writer
from tablekeeper.engine.model.effects import LooseEnd
from tablekeeper.engine.rules.story import clues


def mission(campaign: Campaign, seed: int | None = None, *, hook: LooseEnd | None = None) -> str:
    """Draft a whole mission with its people and places, and return its id."""
    with steps.drafting(campaign, "Draft a mission", seed) as writer:
        hook = hook or _loose_end(campaign, writer)
        about = campaign.get(hook.about) if hook and hook.about else None
        plots.begin(writer, hook)
        arc = beats.arc(writer)
        writer.facts["beats"] = " ".join(beats.keys(writer, arc))
        settings = dict.fromkeys((*(beat.at for beat in arc), *MAIN_SETTINGS))
        places = locations.settle(campaign, writer, settings)
        cast = Casting(campaign, writer)
        cast.fill(about)
        twists.plant(campaign, writer, cast.new)
        if hook:
            who = f" ({premise.link(campaign, about)})" if about else ""
            cast.background.insert(0, f"**Open thread.** {hook.text}{who}")
            writer.facts |= {"source": hook.record} if hook.record else {}
        values = plots.rewards(writer) | {
            "patron": cast.parts.pop("patron"),
            "cast": [*cast.parts.values(), *cast.others],
            "locations": places,
            "brief": plots.brief(writer),
            "gm_notes": plots.gm_notes(writer, cast.background),
            "premise": premise.rows(writer.facts),
        }
        values |= {"factions": cast.factions} if cast.factions else {}
        made = campaign.get(records.create(campaign, "mission", plots.name(writer), values))
        holdings.add_objectives(campaign, made, plots.objectives(writer))
        holdings.set_clock(campaign, made, *plots.clock(writer))
        holdings.add_item(campaign, writer, made)
        holdings.add_events(campaign, writer, made)
        scene_ids = [new_scenes.add(campaign, writer, made, beat) for beat in arc]
        if clues.available(campaign.system):
            ways.weave(campaign, writer, made, arc, scene_ids)
    return made.id


def _loose_end(campaign: Campaign, writer: Writer) -> LooseEnd | None:
    """Choose an open thread for half of drafts. The game's own count as much as all the rest."""
    sorts = (campaign.system.hooks.threads(campaign), sources.threads(campaign))
    loose = [ends for each in sorts if (ends := list(each))]
    if not loose or writer.random.random() < 0.5:
        return None
    return writer.random.choice(writer.random.choice(loose))
