"""The commands that make, fill and write out a campaign."""

import json
import sys
from argparse import Namespace

from tablekeeper.engine import search as full_text
from tablekeeper.engine import systems
from tablekeeper.engine.campaign import Campaign
from tablekeeper.engine.exchange import json_out
from tablekeeper.engine.exchange.importing import Existing, import_files
from tablekeeper.engine.exchange.samples import new_campaign
from tablekeeper.engine.files import replacing


def new(options: Namespace) -> None:
    system = options.system or systems.DEFAULT
    with new_campaign(options.campaign, system, sample=options.sample) as campaign:
        print(f"Made {campaign.path}, a campaign of {campaign.system.name}.")


def import_(options: Namespace) -> None:
    with Campaign(options.campaign) as campaign:
        report = import_files(
            campaign,
            options.files,
            kind=options.kind,
            existing=Existing(options.existing),
            dry_run=options.dry_run,
        )
        for warning in report.warnings:
            print(f"Warning: {warning}", file=sys.stderr)
        if options.dry_run:
            groups = {"add": report.added, "replace": report.replaced, "skip": report.skipped}
            for verb, records in groups.items():
                for record in records:
                    print(f"{verb} {record.kind}: {record.name}")
        print(f"{'Would import' if options.dry_run else 'Imported'} {report.summary(campaign)}.")


def export(options: Namespace) -> None:
    with Campaign(options.campaign) as campaign:
        data = json_out.text(campaign, options.kind, players=options.players).encode()
        if options.output is None or str(options.output) == "-":
            sys.stdout.buffer.write(data)
            return
    with replacing(options.output) as draft:
        draft.write_bytes(data)


def search(options: Namespace) -> None:
    with Campaign(options.campaign) as campaign:
        hits = full_text.search(campaign, " ".join(options.words), players=options.players)
    if options.json:
        sys.stdout.buffer.write(
            json.dumps([hit._asdict() for hit in hits], ensure_ascii=False).encode() + b"\n"
        )
        return
    for hit in hits:
        print(f"{hit.kind:10} {hit.name}" + (f": {hit.excerpt}" if hit.excerpt else ""))
