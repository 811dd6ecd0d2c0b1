"""A sample at its first scene, played by first names and labels."""

import random

from support.sitting import OpenRoll, Sitting
from tablekeeper.engine import Refusal
from tablekeeper.engine.actions import play, turns
from tablekeeper.engine.rules.combat import lasting
from tablekeeper.engine.rules.combat import turns as order
from tablekeeper.engine.rules.core.offers import SEED


class Fight(OpenRoll, Sitting):
    def __init__(self, campaign):
        super().__init__(campaign)
        campaign.remember("scene", campaign.records(["scene"])[0].id)

    def id(self, name):
        people = self.campaign.records(["character", "npc"])
        return next(each.id for each in people if name in each.name)

    def _answers(self, answers):
        people = ("foe", "guarded", "upon", "victim")
        return {key: self.id(it) if key in people else it for key, it in answers.items()}

    def plan(self, name, roll, **answers):
        return self.campaign.system.rolls[roll].plan(self[name], self._answers(answers))

    def roll(self, name, roll, faces=None, **answers):
        made = play.roll(self.campaign, self.id(name), roll, self._answers(answers), faces)
        return made.played.result

    def take(self, offer, faces=None, **answers):
        return play.take(self.campaign, offer, self._answers(answers), faces)

    def do(self, name, label, /, **answers):
        move = self.move(name, label)
        return play.make_move(self.campaign, self.id(name), move.id, self._answers(answers))

    def effects(self, name):
        return [row["name"] for row in self[name][lasting.FIELD]]

    def begin(self, prefix="dice", **typed):
        """Start the turn order, with real dice or cards by first name."""
        answers = {f"{prefix}.{self.id(name.replace('_', ' '))}": it for name, it in typed.items()}
        self._initiative = {SEED: 1, **answers}
        turns.start(self.campaign, self._initiative)

    def until(self, name):
        """Move on to their next turn. Each round has the same order."""
        turns.advance(self.campaign, self._initiative)
        while order.acting(self.campaign).id != self.id(name):
            turns.advance(self.campaign, self._initiative)

    @property
    def order(self):
        return [(each.name, each["turn_note"]) for each in order.order(self.campaign)]


def mangled_blocks(read, text, count=200):
    """What a reader makes of the text with pieces cut, moved and spoiled. It may only refuse."""
    chance = random.Random(1)
    scraps = [*"\n:,;()*/+-#d0 ", "\n\n", "d0", "9" * 30, "AC", "HD", "Skills:", "½"]
    for _ in range(count):
        spoiled = text
        for _ in range(chance.randint(1, 6)):
            at, other = chance.randrange(len(spoiled) + 1), chance.randrange(len(text))
            piece = chance.choice([chance.choice(scraps), text[other : other + 20], ""])
            spoiled = spoiled[:at] + piece + spoiled[at + chance.choice([0, 1, 3, 30]) :]
        try:
            yield from read(spoiled)
        except Refusal:
            continue
