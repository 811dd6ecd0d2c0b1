"""Joins drafted scenes by routes and clues, and keeps those true when a part is rerolled."""

from collections.abc import Sequence

from tablekeeper.engine.actions import records
from tablekeeper.engine.campaign import Campaign
from tablekeeper.engine.generator import beats, webs
from tablekeeper.engine.generator.tables import Beat, Finding, Plot, Weakness
from tablekeeper.engine.generator.webs import Test
from tablekeeper.engine.generator.writer import Writer
from tablekeeper.engine.model.records import Record, Values
from tablekeeper.engine.rules.story import clues
from tablekeeper.engine.rules.story.views import Clue

_FAIR, _SURE = 0.4, 0.85
"""The party's chances between which a roll is worth making."""


def weave(
    campaign: Campaign, writer: Writer, host: Record, arc: Sequence[Beat], scene_ids: Sequence[str]
) -> None:
    """Join a new mission's scenes in its shape, and scatter the clues to its revelations."""
    for source, how, target in writer.tables.shapes[writer.facts["shape"]].ways:
        here, there = scene_ids[source], scene_ids[target]
        if how == "route":
            add_route(
                campaign, here, there, webs.route_name(writer, arc[target], back=target < source)
            )
        else:
            entry, test = writer.draw(arc[target].leads), Test.ROLL if how == "roll" else Test.NONE
            add_clue(
                campaign,
                writer,
                here,
                webs.clue(writer, arc[source], entry),
                test,
                {"leads_to": there},
            )
    for finding in webs.findings(writer, arc):
        notes = writer.say(finding.truth) if isinstance(finding, Plot | Weakness) else ""
        name = writer.title([finding.reveals])
        made = records.create(campaign, "revelation", name, {"gm_notes": notes}, parent=host.id)
        load = [len(clues.of(campaign, each)) for each in scene_ids]
        for scene, entry, test in webs.placings(writer, finding, arc, load):
            clue = webs.clue(writer, arc[scene], entry)
            add_clue(campaign, writer, scene_ids[scene], clue, test, {"reveals": made})


def add_route(campaign: Campaign, source_id: str, target_id: str, name: str) -> None:
    records.create(campaign, "route", name, {"to": target_id}, parent=source_id)


def add_clue(
    campaign: Campaign, writer: Writer, scene_id: str, clue: webs.Clue, test: Test, gains: Values
) -> None:
    made = records.create(
        campaign, "clue", clue.name, {"notes": clue.notes, **gains}, parent=scene_id
    )
    _set_test(campaign, writer, made, clue, test)


def follow(campaign: Campaign, writer: Writer, scene: Record, was: Beat, beat: Beat) -> None:
    """Redraft the clues in a scene that has become another beat, and the ways that lead to it."""
    if not clues.available(campaign.system):
        return
    for record in clues.of(campaign, scene.id):
        if entry := webs.entry_of(writer, record):
            _rewrite(campaign, writer, record, beat, entry)
    for record in campaign.backlinks(scene.id, "leads_to"):
        if record.kind == "clue" and beat.leads and webs.entry_of(writer, record) in was.leads:
            _rewrite(
                campaign,
                writer,
                record,
                _beat_of(campaign, writer, record),
                writer.draw(beat.leads),
            )
    names = [writer.title([each]) for each in was.routes]
    for record in campaign.backlinks(scene.id, "to"):
        if record.kind == "route" and record.name in names:
            records.rename(campaign, record.id, webs.route_name(writer, beat))


def repoint(campaign: Campaign, writer: Writer, revelation: Record, finding: Finding) -> None:
    """Make a revelation another one, and redraft its clues where they lie."""
    records.rename(campaign, revelation.id, writer.title([finding.reveals]))
    pointing = (it for it in campaign.backlinks(revelation.id, "reveals") if it.kind == "clue")
    drafted = [each for each in pointing if webs.entry_of(writer, each)]
    for record, entry in zip(drafted, finding.clues, strict=False):
        _rewrite(campaign, writer, record, _beat_of(campaign, writer, record), entry)


def _beat_of(campaign: Campaign, writer: Writer, clue: Record) -> Beat:
    return beats.nearest(writer, campaign.get(clue.parent or ""))


def _rewrite(campaign: Campaign, writer: Writer, old: Record, beat: Beat, entry: str) -> None:
    """Redraft a clue, unless the party has found it."""
    if not Clue(old).found:
        clue = webs.clue(writer, beat, entry)
        records.rename(campaign, old.id, clue.name)
        records.write(campaign, old.id, {"notes": clue.notes})
        _set_test(campaign, writer, old.id, clue, Test.ROLL if Clue(old).roll else Test.NONE)


def _set_test(
    campaign: Campaign, writer: Writer, clue_id: str, clue: webs.Clue, test: Test
) -> None:
    """Put a clue behind the first roll that is fair to the party or, failing that, a chance."""
    if test is Test.NONE:
        return
    if test is Test.ROLL and writer.system.scenes.roll in writer.system.rolls:
        scene = campaign.get(campaign.get(clue_id).parent or "")
        party = clues.searchers(campaign, campaign.find(scene.parent))
        for row in clue.rolls:
            records.write(campaign, clue_id, {"roll": [row]})
            if _FAIR <= clues.attempt(campaign, campaign.get(clue_id), party).chance <= _SURE:
                return
    records.write(campaign, clue_id, {"roll": [], "chance": writer.random.choice((50, 60, 75))})
