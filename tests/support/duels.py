"""A scene with a party and foes, and the exact odds of a duel."""

from functools import cache

from tablekeeper.engine.actions import npc_groups, records
from tablekeeper.engine.rules.combat import lineup
from tablekeeper.engine.rules.combat.forecast import Forecast


class Fight:
    """A mission with one scene, which is on the table."""

    def __init__(self, campaign):
        self.campaign = campaign
        self.mission = records.create(campaign, "mission", "The Warren")
        self.scene = records.create(campaign, "scene", "The ambush", parent=self.mission)
        campaign.remember("mission", self.mission)
        campaign.remember("scene", self.scene)

    def hero(self, name, **values):
        return records.create(self.campaign, "character", name, _full(values))

    def foe(self, name, **values):
        (made,) = npc_groups.add_npcs(self.campaign, f"{name} the test", self.scene)
        records.rename(self.campaign, made, name)
        with self.campaign.step("Set up"):
            records.write(self.campaign, made, _full(values))
        return made

    def add(self, words):
        return npc_groups.add_npcs(self.campaign, words, self.scene, seed=1)

    @property
    def lineup(self):
        return lineup.of(self.campaign, self.campaign.get(self.scene))

    def forecast(self, trials=600, seed=1):
        made = Forecast(self.lineup, seed)
        while made.estimate.trials < trials:
            made.step()
        return made.estimate


def _full(values):
    """Return values with each pool at the maximum that they give it, unless they say otherwise."""
    pools = {key: f"{key}_max" for key in ("hit_points", "health")}
    return {key: values[most] for key, most in pools.items() if most in values} | values


def duel(ours, theirs, our_points, their_points, first, *, each_round):
    """Return the chance that we win, given each side's chances of each amount of damage in a turn.

    `first` is our chance of acting first, which is settled `each_round` or once.
    """

    def solve(orders):
        @cache
        def wins(us, them):
            total = stalls = 0.0
            for we_start, order in orders:
                for dealt, p in ours.items():
                    for taken, q in theirs.items():
                        kill, killed, chance = dealt >= them, taken >= us, order * p * q
                        if kill or killed:
                            total += chance * (kill and (we_start or not killed))
                        elif dealt or taken:
                            total += chance * wins(us - taken, them - dealt)
                        else:
                            stalls += chance
            return total / (1 - stalls)

        return wins(our_points, their_points)

    if each_round:
        return solve([(True, first), (False, 1 - first)])
    return first * solve([(True, 1)]) + (1 - first) * solve([(False, 1)])


def blows(hit, sides, bonus=0):
    """Return the chances of each amount of damage, for one die that lands with the chance `hit`."""
    return {0: 1 - hit} | {face + bonus: hit / sides for face in range(1, sides + 1)}
