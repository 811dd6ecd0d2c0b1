"""What is probably not meant in a user's game, though the game is sound and can be played."""

import re

from tablekeeper.engine.model.fields import Number, Track
from tablekeeper.engine.rules.combat.written_moves import ROLLED
from tablekeeper.engine.rules.core.system import System
from tablekeeper.engine.systems.own_games.field_checks import Mistakes


def of(system: System) -> Mistakes:
    """Yield the key and the cause of each warning."""
    yield from _unreached_levels(system)
    yield from _idle_dice(system)


def _idle_dice(system: System) -> Mistakes:
    """Yield each move that throws dice, and changes a number by something else."""
    for move in (it for it in system.moves if it.dice):
        written = " ".join(f"{it.by} {it.less} {it.to}" for it in move.effects)
        changes = any(it.do in ("change", "damage") for it in move.effects)
        if changes and not re.search(rf"\b{ROLLED}\b", written):
            yield (
                f"moves.{move.id}",
                f"{move.label} throws {move.dice} and ignores it: no effect reads {ROLLED}.",
            )


def _unreached_levels(system: System) -> Mistakes:
    """Yield each level of a track that no sheet can reach."""
    reach: dict[tuple[str, Track], int] = {}
    for kind in system.kinds.values():
        for section in kind.sections:
            for track in (it for it in section.fields if isinstance(it, Track)):
                ceiling = kind.fields.get(track.ceiling)
                most = min(track.max, ceiling.max) if isinstance(ceiling, Number) else track.max
                place = f"sections.{section.id}.{track.id}", track
                reach[place] = max(most, reach.get(place, most))
    for field in (it for it in system.settings + system.pools if isinstance(it, Track)):
        reach[f"{'pools' if field in system.pools else 'settings'}.{field.id}", field] = field.max
    for (key, track), most in reach.items():
        for level in (it for it in track.levels if it.start > most):
            yield (
                key,
                f"{level.name} is never reached: it starts at {level.start:,}, "
                f"and {track.title} stops at {most:,}.",
            )
