"""Import and export in one call each."""

from tablekeeper.engine.exchange import exporting, importing, reading
from tablekeeper.engine.exchange.bundle import Options
from tablekeeper.engine.exchange.selection import Choice
from tablekeeper.engine.exchange.sources import Source


def import_files(campaign, paths, *, kind=None, **options):
    sources = list(map(Source.of, paths))
    parts = reading.read(campaign, sources, Options(kind))
    return importing.import_bundles(campaign, parts, importing.label_for(sources), **options)


def exported(campaign):
    return exporting.text(campaign, "json", Choice())
