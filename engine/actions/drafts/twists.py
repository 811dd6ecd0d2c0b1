"""Works a mission's twist into its people, and swaps one twist for another."""

from collections.abc import Collection

from tablekeeper.engine.actions import records, world
from tablekeeper.engine.actions.drafts import ways
from tablekeeper.engine.campaign import Campaign
from tablekeeper.engine.generator import parts, people, plots, premise
from tablekeeper.engine.generator.tables import Twist
from tablekeeper.engine.generator.writer import Writer, written_from
from tablekeeper.engine.model.records import Record, Visibility
from tablekeeper.engine.rules.story import clues, relations, scenes
from tablekeeper.engine.rules.story.views import Revelation


def plant(campaign: Campaign, writer: Writer, writable: Collection[str]) -> None:
    """Add the twist's tie, and give its secret to whoever keeps it, if they are `writable`."""
    twist = writer.tables.twists[writer.facts["twist"]]
    keeper = premise.record_of(campaign, writer.facts, twist.secret[0])
    if keeper and keeper.id in writable and (field := people.personal(writer.system).get("secret")):
        records.write(campaign, keeper.id, {field: writer.title([twist.secret[1]])})
    source, target = (premise.record_of(campaign, writer.facts, it) for it in twist.tie[::2])
    if source and target and source != target and relations.available(writer.system):
        world.tie(campaign, source.id, twist.tie[1], target.id)


def replace(campaign: Campaign, writer: Writer, host: Record) -> None:
    """Replace a mission's twist, keeping whatever was written by hand or has come out in play."""
    old = plots.twist_of(writer)
    stale = plots.hidden_goals(writer, scenes.of(campaign, host.id, "objective"))
    revelations = clues.of(campaign, host.id, "revelation")
    drafted = [it for it in revelations if old and written_from(old.reveals, it.name)]
    writer.facts["twist"] = key = plots.new_twist(writer)
    kept = {row["name"]: row["text"] for row in host["premise"]} | {"twist": key}
    notes = plots.with_twist(writer, host["gm_notes"])
    records.write(campaign, host.id, {"gm_notes": notes, "premise": premise.rows(kept)})
    for objective in stale[:1]:
        records.rename(campaign, objective.id, parts.name(writer, objective))
    if old and drafted and not Revelation(drafted[0]).learned:
        ways.repoint(campaign, writer, drafted[0], writer.tables.twists[key])
        _uproot(campaign, writer, old)
        plant(campaign, writer, _unwritten(campaign, writer))


def _uproot(campaign: Campaign, writer: Writer, old: Twist) -> None:
    keeper = premise.record_of(campaign, writer.facts, old.secret[0])
    field = people.personal(writer.system).get("secret")
    if keeper and field and written_from(old.secret[1], keeper.values.get(field, "")):
        records.write(campaign, keeper.id, {field: people.trait(writer, "secret")})
    source, target = (premise.record_of(campaign, writer.facts, it) for it in old.tie[::2])
    for tie in relations.of(campaign, source.id) if source and target else ():
        if tie.hidden and tie.label == old.tie[1] and tie.target == target:
            records.delete(campaign, [tie.id])


def _unwritten(campaign: Campaign, writer: Writer) -> list[str]:
    """Return the twist's keeper, if they are unmet and their secret is one from the tables."""
    twist = writer.tables.twists[writer.facts["twist"]]
    keeper = premise.record_of(campaign, writer.facts, twist.secret[0])
    if keeper is None or keeper.visibility is Visibility.PUBLIC:
        return []
    secret = keeper.values.get(people.personal(writer.system).get("secret", ""))
    return [keeper.id] * (secret in writer.tables.words["secret"])
