"""The command that forecasts a mission."""

import json
import sys
from argparse import Namespace

from tablekeeper.engine.base.errors import Refusal
from tablekeeper.engine.base.text import percent, quoted
from tablekeeper.engine.campaign import Campaign
from tablekeeper.engine.rules.story import graph, lead_forecast


def forecast(options: Namespace) -> None:
    with Campaign(options.campaign) as campaign:
        named = [each for each in campaign.named(options.name) if each.kind == "mission"]
        if len(named) != 1:
            count = f"are {len(named)} missions" if named else "is no mission"
            raise Refusal(f"There {count} named {quoted(options.name)}.")
        web = graph.read(campaign, named[0])
    found = lead_forecast.of(web, options.seed)
    groups = {"scenes": web.scenes, "revelations": web.revelations}
    if options.json:
        rows = {
            title: [{"id": it.id, "name": it.name, "chance": found.chances[it.id]} for it in group]
            for title, group in groups.items()
        }
        written = json.dumps({**rows, "exact": found.exact}, ensure_ascii=False)
        sys.stdout.buffer.write(written.encode() + b"\n")
        return
    for title, group in groups.items():
        if group:
            print(title.capitalize())
        for each in group:
            print(f"{percent(found.chances[each.id]):>6}  {each.name}")
    print(found.method)
