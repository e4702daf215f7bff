"""Each game's screens, by the game's name."""

from collections.abc import Mapping

from bot.screens.game import GameScreen
from bot.screens.tonk.screen import TonkScreen
from bot.screens.tunge.screen import TungeScreen

SCREENS: Mapping[str, GameScreen] = {"tunge": TungeScreen(), "tonk": TonkScreen()}
