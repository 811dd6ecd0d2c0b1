"""Casts a drafted mission from the campaign's people and factions, and makes those it lacks."""

from tablekeeper.engine.actions import records, world
from tablekeeper.engine.campaign import Campaign
from tablekeeper.engine.generator import people, plots, premise, sources
from tablekeeper.engine.generator.tables import PARTS, Part
from tablekeeper.engine.generator.writer import Writer
from tablekeeper.engine.model.records import Record, Value, Visibility
from tablekeeper.engine.rules.story import factions, relations, scenes, timeline
from tablekeeper.engine.rules.story.views import Faction, Located

_FOUND_AT = {"foe": "lair", "second": "lair", "subject": "lair", "contact": "haunt"}
_TIES = 2


class Casting:
    """The people and factions of one mission."""

    def __init__(self, campaign: Campaign, writer: Writer) -> None:
        self._campaign, self._writer = campaign, writer
        self._wanted = [it for it in PARTS if it != "subject" or plots.plot(writer).prize == it]
        self.parts: dict[Part, str] = {}
        self.new: set[str] = set()
        """The people who were made for it. Only they may be written to."""
        self.others: list[str] = []
        """Those who play no part, but whom a tie brings in."""
        self.factions: list[str] = []
        self.background: list[str] = []
        """Lines for the game master's notes."""

    def fill(self, about: Record | None) -> None:
        """Cast every part. Whoever a thread concerns comes first, and then a handler."""
        campaign, writer = self._campaign, self._writer
        if (thread := plots.thread(writer)) and about and about.kind == "npc":
            self.parts[thread.part] = about.id
        linked = (each.values.get("handler") for each in scenes.party(campaign))
        handlers = campaign.several(key for ids in linked if isinstance(ids, tuple) for key in ids)
        if handlers:
            self._give(writer.random.choice(handlers), ("patron",))
        sides = self._sides()
        self._enlist(sides.behind, ("foe", "second"))
        if sides.against and Faction(sides.against).standing in sources.FRIENDS:
            self._enlist(sides.against, ("patron", "contact"))
        self._bring_back()
        for part in self._wanted:
            self.parts[part] = self.parts.get(part) or self._make(part)
            writer.facts[part] = self._link(self.parts[part])
        writer.facts["prize"] = writer.facts[plots.plot(writer).prize]
        self._take_sides(
            self._found_faction() if sides.wants_another else sides.behind, sides.against
        )
        self._tie()

    def _sides(self) -> sources.Sides:
        """Choose the factions. A foe who returns brings their own."""
        sides = sources.sides(self._campaign, self._writer)
        own = factions.of_member(self._campaign, self.parts["foe"]) if "foe" in self.parts else []
        if own := [each for each in own if Faction(each).standing not in sources.FRIENDS]:
            return sources.Sides(own[0], None if sides.against == own[0] else sides.against)
        return sides

    def _give(self, person: Record, parts: tuple[Part, ...]) -> bool:
        """Give someone the first of some parts that is free, and return whether they have one."""
        free = [each for each in parts if each in self._wanted and each not in self.parts]
        if free and person.id not in self.parts.values():
            self.parts[free[0]] = person.id
        return person.id in self.parts.values()

    def _enlist(self, faction: Record | None, parts: tuple[Part, ...]) -> None:
        """Cast one of a faction's members, who keeps any part that they had before."""
        if members := sources.members(self._campaign, faction):
            member = self._writer.random.choice(members)
            before = sources.parts_for(self._campaign, member)
            self._give(member, before if len(before) == 1 and before[0] in parts else parts)

    def _bring_back(self) -> None:
        """Make a motive of one of the campaign's ties, and cast the people at its ends."""
        campaign, writer = self._campaign, self._writer
        ties = [each for each in sources.ties(campaign) if not writer.used["tie", each.id]]
        writer.random.shuffle(ties)
        for tie in ties:
            ends = [each for each in (tie.source, tie.target) if sources.is_free(campaign, each)]
            if cast := [it for it in ends if self._give(it, sources.parts_for(campaign, it))]:
                self.others += (each.id for each in ends if each not in cast)
                names = {"tied": cast[0].id, "other": tie.other(cast[0].id).id}
                writer.facts |= {key: self._link(person) for key, person in names.items()}
                why = writer.line(writer.tables.words["old_tie"])
                source, target = self._link(tie.source.id), self._link(tie.target.id)
                self.background.append(f"**Old tie.** {source} {tie.label} {target}. {why}")
                del writer.facts["tied"], writer.facts["other"]
                writer.facts["tie"] = tie.id
                return

    def _make(self, part: Part) -> str:
        campaign, writer = self._campaign, self._writer
        want = writer.tables.motives[writer.facts["motive"]].want if part == "foe" else ""
        values = people.npc(writer, part, want=want)
        place = premise.record_of(campaign, writer.facts, _FOUND_AT.get(part, ""))
        if place and Located.feature in writer.system.features:
            values["location"] = place.id
        self.new.add(made := records.create(campaign, "npc", people.name(writer), values))
        return made

    def _found_faction(self) -> Record:
        """Make a faction, with the foe and the second as members if they are new."""
        campaign, writer = self._campaign, self._writer
        goals = {each.goal: each for each in writer.tables.cabals.values()}
        cabal = goals[writer.draw(goals)]
        name = writer.unused(lambda: writer.title(writer.tables.words["faction_name"]))
        values: dict[str, Value] = {
            "category": "faction",
            "notes": cabal.notes,
            "goal": cabal.goal,
            "standing": "wary",
            "members": [self.parts[it] for it in people.FIGHTERS if self.parts[it] in self.new],
        }
        made = records.create(campaign, "lore", name, values, until_met=True)
        clock: dict[str, Value] = {"segments": len(cabal.ticks) + 1, "when_full": cabal.when_full}
        if timeline.available(writer.system):
            clock |= {"ticks_each": "week", "at_each_tick": "\n".join(cabal.ticks)}
        records.create(
            campaign, "clock", cabal.clock, clock, parent=made, visibility=Visibility.HIDDEN
        )
        return campaign.get(made)

    def _take_sides(self, behind: Record | None, against: Record | None) -> None:
        if behind:
            self._note_side("Behind it", behind, "faction_behind")
            foe = self.parts["foe"]
            tied = {each.other(foe).id for each in relations.of(self._campaign, foe)}
            if foe not in Faction(behind).members and behind.id not in tied:
                self._add_tie(foe, "acts for", behind.id)
        if against:
            friendly = Faction(against).standing in sources.FRIENDS
            self._note_side("Against it", against, "faction_ally" if friendly else "faction_rival")

    def _note_side(self, heading: str, faction: Record, table: str) -> None:
        self.factions.append(faction.id)
        goal = " ".join(Faction(faction).goal.split()).rstrip(".")
        who = self._link(faction.id).replace("[[the ", "[[The ") + f" (goal: {goal})" * bool(goal)
        role = self._writer.line(self._writer.tables.words[table])
        self.background.append(f"**{heading}.** {who}. {role}")

    def _tie(self) -> None:
        """Tie a few pairs of the cast. Two people whom the campaign had before are left alone."""
        known, twist = self._writer.tables.ties, plots.twist_of(self._writer)
        spoken_for = {twist.tie[0], twist.tie[2]} if twist else set()
        pairs = [
            (source, target)
            for source in self.parts
            for target in dict.fromkeys(each for _, each in known.get(source, ()))
            if target in self.parts and {source, target} != spoken_for
            if not self.new.isdisjoint((self.parts[source], self.parts[target]))
        ]
        for source, target in self._writer.random.sample(pairs, min(_TIES, len(pairs))):
            label = self._writer.draw(label for label, end in known[source] if end == target)
            self._add_tie(self.parts[source], label, self.parts[target])

    def _add_tie(self, source: str, label: str, target: str) -> None:
        if relations.available(self._campaign.system):
            world.tie(self._campaign, source, label, target)

    def _link(self, record_id: str) -> str:
        return premise.link(self._campaign, self._campaign.get(record_id))
