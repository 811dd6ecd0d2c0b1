"""What is probably not meant in a user's game, though the game is sound and can be played."""

from tablekeeper.engine.model.fields import Number, Track
from tablekeeper.engine.rules.core.system import System
from tablekeeper.engine.systems.own_games.field_checks import Mistakes


def of(system: System) -> Mistakes:
    """Yield the key and the cause for each level of a track that no sheet can reach."""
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
