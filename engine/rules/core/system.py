"""A whole game: its data, with the code for its rolls, moves and turns."""

from collections.abc import Mapping
from pathlib import Path

from tablekeeper.engine.rules.core.game_data import GameData
from tablekeeper.engine.rules.core.hooks import GameHooks


class System(GameData):
    def __init__(
        self,
        folder: Path,
        hooks: GameHooks,
        carried: Mapping[str, str] | None = None,
        *,
        sound: bool = False,
    ) -> None:
        """Read a game. Call `rules.loading.load_system`, which adds the shared derived values."""
        super().__init__(folder, hooks.derived, carried, sound=sound)
        self.hooks = hooks
        self.rolls = {
            roll_id: hooks.rolls[roll_id](roll_id, spec, self)
            for roll_id, spec in self.roll_specs.items()
        }

    @staticmethod
    def of(game: GameData) -> "System":
        """Return the whole of a game that a reader or a sheet knows only as data."""
        assert isinstance(game, System)
        return game
