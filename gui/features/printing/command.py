"""The part of `tablekeeper print` that runs once Qt has started."""

import sys
from argparse import Namespace

from tablekeeper.engine.base.errors import Refusal
from tablekeeper.engine.base.text import counted
from tablekeeper.engine.campaign import Campaign
from tablekeeper.engine.cards import requests
from tablekeeper.engine.cli import print_flags
from tablekeeper.gui.paper.calibration import calibration
from tablekeeper.gui.paper.job import Job


def run(campaign: Campaign, options: Namespace) -> None:
    layout, output = print_flags.layout_from(options), options.output
    if options.calibrate:
        calibration(layout).save_pdf(output, "Calibration")
        _say(options, "the calibration page.")
        return
    if options.list and options.form not in (None, "traits"):
        raise Refusal(f"--list makes a card for each trait, so the form cannot be {options.form}.")
    if options.own and options.players:
        raise Refusal("--own keeps secrets that --players leaves out. Give one or the other.")
    only = (("--fold", options.fold, "booklet"), ("--tiled", options.tiled, "map"))
    for flag, given, form in (*only, ("--no-pins", options.no_pins, "map")):
        if given and options.form != form:
            raise Refusal(f"{flag} is for --form {form}.")
    order = requests.PrintRequest(
        options.form or ("traits" if options.list else "cards"),
        "own" if options.own else "players" if options.players else "gm",
        options.blank,
        requests.trait_named(campaign.system, options.list) if options.list else "",
        options.changed,
        options.style,
        options.stats,
        options.shared,
        not options.no_pins,
        options.unmet,
    )
    reading = requests.PrintRun(campaign, order)
    cards = reading.printables(reading.choose(options.kind, options.name or ()))
    job = Job(
        cards,
        layout.for_form(order.form),
        copies=options.copies,
        saving=options.save_ink,
        style=reading.style,
        imprint=campaign.name,
    )
    if not job.faces:
        raise Refusal(reading.why_empty())
    warnings = [job.warning()]
    if options.png:
        _say(options, f"{counted(len(job.save_pngs(output)), 'picture')}.")
    else:
        job.save_pdf(output, campaign.name)
        warnings.append(reading.mark_printed())
        _say(options, job.summary())
    for warning in filter(None, warnings):
        print(f"Warning: {warning}", file=sys.stderr)


def _say(options: Namespace, what: str) -> None:
    """Report what was saved, on standard error if the PDF may have gone to standard output."""
    stream = sys.stdout if options.output.is_file() or options.png else sys.stderr
    print(f"Saved {options.output}: {what}", file=stream)
