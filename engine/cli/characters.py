"""The commands that make starting characters, and check one."""

from argparse import Namespace

from tablekeeper.engine.actions import characters, parties
from tablekeeper.engine.base.errors import Refusal
from tablekeeper.engine.base.text import quoted
from tablekeeper.engine.campaign import Campaign
from tablekeeper.engine.rules.creation import checking
from tablekeeper.engine.rules.creation.build import KIND
from tablekeeper.engine.rules.creation.draft import Draft


def make(options: Namespace) -> None:
    with Campaign(options.campaign) as campaign:
        party = parties.make(campaign, options.kind, options.count, options.seed, options.level)
        for made in party:
            sheet = campaign.sheet(made)
            caption = sheet.caption()
            print(sheet.record.name + f": {caption}" * (caption != sheet.kind.spec.calm))


def check_start(options: Namespace) -> None:
    with Campaign(options.path, read_only=True) as campaign:
        characters.begin(campaign, Draft())
        found = [each for each in campaign.named(options.starting) if each.kind == KIND]
        if len(found) != 1:
            count = f"are {len(found)} characters" if found else "is no character"
            others = " Only a character can be checked." * bool(
                not found and campaign.named(options.starting)
            )
            raise Refusal(f"There {count} named {quoted(options.starting)}.{others}")
        if problems := checking.starting_problems(campaign, found[0]):
            lines = "".join(f"\n  {each}" for each in problems)
            raise Refusal(f"{found[0].name} is not a legal starting character:{lines}")
        print(f"{found[0].name} is a legal starting character.")
