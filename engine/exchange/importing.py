"""Bringing files into a campaign: one undo step, all or nothing."""

from collections import Counter
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass, field, replace
from enum import StrEnum
from pathlib import Path

from tablekeeper.engine.actions import upkeep
from tablekeeper.engine.campaign import Campaign
from tablekeeper.engine.errors import concerning
from tablekeeper.engine.exchange import json_in, stat_blocks
from tablekeeper.engine.exchange.arrange import arrange
from tablekeeper.engine.exchange.bundle import Bundle
from tablekeeper.engine.files import decode, read_bytes
from tablekeeper.engine.rules.copies import with_ids
from tablekeeper.engine.rules.records import Record, new_id
from tablekeeper.engine.rules.table import descendants
from tablekeeper.engine.text import counted, fold, listed


class Existing(StrEnum):
    """What to do with a record whose kind and name the campaign already has."""

    KEEP = "keep"
    SKIP = "skip"
    REPLACE = "replace"


@dataclass(slots=True)
class Report:
    added: list[Record] = field(default_factory=list)
    replaced: list[Record] = field(default_factory=list)
    skipped: list[Record] = field(default_factory=list)
    warnings: list[str] = field(default_factory=list)

    def summary(self, campaign: Campaign) -> str:
        """Such as "2 operatives and 5 items (1 replaced)"."""
        counts = Counter(campaign.system.kind(record.kind) for record in self.added + self.replaced)
        parts = [
            counted(count, kind.noun, kind.noun[0] + kind.plural[1:])
            for kind, count in counts.items()
        ]
        others = {"replaced": self.replaced, "skipped": self.skipped}
        remarks = ", ".join(f"{len(group):,} {word}" for word, group in others.items() if group)
        return (listed(parts) or "no records") + (f" ({remarks})" if remarks else "")


class _DryRun(Exception):
    """Raised to roll the step back."""


def import_files(
    campaign: Campaign,
    paths: Sequence[Path],
    *,
    kind: str | None = None,
    existing: Existing = Existing.KEEP,
    dry_run: bool = False,
) -> Report:
    if kind:
        campaign.system.kind(kind)
    bundles = []
    for path in paths:
        data = read_bytes(path)
        with concerning(str(path)):
            text = decode(data)
            if not text.lstrip().startswith(("{", "[")):
                if blocks := stat_blocks.find(text, campaign.system):
                    bundles.append((str(path), stat_blocks.read(blocks, campaign.system, kind)))
                    continue
                stat_blocks.refuse_other_games(text, campaign.system)
            document = json_in.parse(text)
            bundles.append((str(path), json_in.read(document, campaign.system, kind)))
    label = f"Import {paths[0].name if len(paths) == 1 else counted(len(paths), 'file')}"
    return import_bundles(campaign, bundles, label, existing=existing, dry_run=dry_run)


def import_bundles(
    campaign: Campaign,
    bundles: Sequence[tuple[str, Bundle]],
    label: str,
    *,
    existing: Existing = Existing.KEEP,
    dry_run: bool = False,
) -> Report:
    """Add bundles, each named by where it came from."""
    report = Report()
    with suppress(_DryRun), campaign.step(label):
        for source, bundle in bundles:
            with concerning(source):
                _add(campaign, bundle, existing, report)
            report.warnings += [f"{source}: {warning}" for warning in bundle.warnings]
        if dry_run:
            raise _DryRun
    return report


def _add(campaign: Campaign, bundle: Bundle, existing: Existing, report: Report) -> None:
    store = campaign.store
    taken = store.records.used_ids()
    for key, value in bundle.settings.items():  # first, since they decide how items may lie
        if not taken and campaign.setting(key) is None:
            store.settings.put(key, value)
    twins = {} if existing is Existing.KEEP else _twins(campaign, bundle)
    ids = {record.id: new_id() for record in bundle.records if record.id in taken} | twins
    incoming = bundle.records
    if existing is Existing.SKIP:
        incoming, skipped = _without(incoming, set(twins))
        report.skipped += [record for record in skipped if record.id in twins]
        ids |= {record.id: twins.get(record.id, "") for record in skipped}
    pictures = {
        key: store.records.add_picture(bundle.pictures[key])
        for key in {record.picture for record in incoming}
        if key
    }
    incoming = [
        replace(
            record,
            id=ids.get(record.id, record.id),
            parent=with_ids(record.parent, ids),
            values=with_ids(record.values, ids),
            mentions={
                key: to for key, old in record.mentions.items() if (to := with_ids(old, ids))
            },
            origin=with_ids(record.origin, ids) or None,
            picture=pictures.get(record.picture or ""),
        )
        for record in incoming
    ]
    replaced = set(twins.values()) if existing is Existing.REPLACE else set()
    for twin in replaced:
        for child in campaign.children(twin):
            store.records.trash(child.id, [held.id for held in descendants(campaign, child.id)])
    unplaced = {ids.get(key, key) for key in bundle.unplaced}
    arranged = arrange(campaign, incoming, unplaced, bundle.warnings)
    new = [record for record in arranged if record.id not in replaced]
    store.records.add(new)
    report.added += new
    for record in arranged:
        if record.id in replaced:
            store.records.set_values(campaign.get(record.id), record.values)
            store.records.update(record)
            report.replaced.append(record)
    for holder in {record.parent for record in new} & taken:
        if holder:
            upkeep.settle(campaign, holder)
    store.mentions.adopt()
    _add_journal(campaign, bundle, ids)


def _twins(campaign: Campaign, bundle: Bundle) -> dict[str, str]:
    """For each outermost record, the campaign's own of that kind and name. None matches twice."""
    waiting: dict[tuple[str, str, bool], list[str]] = {}
    kinds = {record.kind for record in bundle.records if not record.parent}
    for record in (*campaign.loose(kinds), *campaign.library(kinds)):
        if not record.parent:
            key = record.kind, fold(record.name), record.in_library
            waiting.setdefault(key, []).append(record.id)
    twins = {}
    for record in bundle.records:
        matches = waiting.get((record.kind, fold(record.name), record.in_library))
        if matches and not record.parent:
            twins[record.id] = matches.pop(matches.index(record.id) if record.id in matches else 0)
    return twins


def _without(records: list[Record], roots: set[str]) -> tuple[list[Record], list[Record]]:
    """The records outside the trees that start at `roots`, and those inside them."""
    inside = set(roots)
    while more := {record.id for record in records if record.parent in inside} - inside:
        inside |= more
    return [r for r in records if r.id not in inside], [r for r in records if r.id in inside]


def _add_journal(campaign: Campaign, bundle: Bundle, ids: dict[str, str]) -> None:
    """An entry that the campaign already has is not added again."""
    known = campaign.store.journal.used_ids()
    fresh = {entry.id: entry for entry in bundle.journal if entry.id not in known}
    campaign.store.journal.add(
        [
            replace(
                entry,
                record=with_ids(entry.record, ids) or None,
                other=with_ids(entry.other, ids) or None,
                data=with_ids(entry.data, ids),
            )
            for entry in fresh.values()
        ]
    )
