"""The registered games, by the name that records and commands use."""

from collections.abc import Mapping

from engine.game import Game
from engine.tonk.game import Tonk
from engine.tunge.game import Tunge

_GAMES: tuple[Game, ...] = (Tunge(), Tonk())
GAMES: Mapping[str, Game] = {game.name: game for game in _GAMES}
