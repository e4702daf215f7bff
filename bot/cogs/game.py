"""The commands that every game has. A game's own cog adds `start` and its moves."""

from collections.abc import Callable, Iterable
from typing import Any, TypeVar

import discord
from discord import Interaction, app_commands
from discord.app_commands import Choice, Range, command, describe
from discord.ext import commands
from msgspec.structs import replace

from bot.actions import ending, learning, opening, past, playing, seating, standings
from bot.actions.app import App
from bot.actions.caller import Caller
from bot.cogs.attend import Action, attend, suggest
from bot.language import N_
from bot.screens.game import Names
from bot.screens.leaderboard import BOARDS, PERIODS
from bot.screens.options import CLOCK_NAMES, LEVEL_NAMES
from bot.screens.seats import names
from bot.tables.table import MOST_DEALS
from db.standings import ALL_TIME
from engine.game import Move
from engine.games import GAMES
from engine.house_rules import complete

Deals = Range[int, 1, MOST_DEALS]
Computers = Range[int, 0, 3]
_Command = TypeVar("_Command")


def choices(named: dict[Any, str]) -> list[Choice[Any]]:
    return [Choice(name=name, value=value) for value, name in named.items()]


def start_options(start: _Command) -> _Command:
    start = app_commands.choices(clock=choices(CLOCK_NAMES), level=choices(LEVEL_NAMES))(start)
    return describe(
        deals=N_("How many deals the match has"),
        computers=N_("How many computers sit down with you"),
        level=N_("How well the computers play"),
        clock=N_("How long a turn may last"),
    )(start)


class GameCommands(commands.GroupCog):
    def __init__(self, app: App) -> None:
        self._app = app
        self._game = GAMES[str(self.__cog_group_name__)]

    async def attend(self, interaction: Interaction, action: Action) -> None:
        await attend(self._app, interaction, self._game.name, action)

    async def open(
        self, interaction: Interaction, computers: int, preset: str | None = None, **given: object
    ) -> None:
        """An option that was left out is None, and takes the server's default."""
        if preset:
            given["rules"] = dict(complete(self._game.house_rules, self._game.presets[preset]))
        changes = {name: value for name, value in given.items() if value is not None}

        async def open_table(caller: Caller) -> None:
            await opening.open_table(
                caller, replace(opening.defaults(caller), **changes), computers
            )

        await self.attend(interaction, open_table)

    async def move(self, interaction: Interaction, choose: Callable[[Any], Move]) -> None:
        await self.attend(interaction, lambda caller: playing.move_by_command(caller, choose))

    async def suggest(
        self, interaction: Interaction, moves: Callable[[Any, Names], Iterable[tuple[str, str]]]
    ) -> list[Choice[str]]:
        def on_turn(caller: Caller) -> Iterable[tuple[str, str]]:
            found = playing.view_on_turn(caller)
            return moves(found[1], names(found[0])) if found else ()

        return await suggest(self._app, interaction, self._game.name, on_turn)

    @command(description=N_("Sit down at the newest open table in this channel"))
    async def join(self, interaction: Interaction) -> None:
        await self.attend(interaction, seating.join)

    @command(description=N_("Leave your table; the computer plays your cards"))
    async def leave(self, interaction: Interaction) -> None:
        await self.attend(interaction, seating.leave)

    @command(description=N_("Show your cards, to you alone"))
    async def hand(self, interaction: Interaction) -> None:
        await self.attend(interaction, playing.hand)

    @command(description=N_("Post the table again at the bottom of the chat"))
    async def table(self, interaction: Interaction) -> None:
        await self.attend(interaction, playing.post_table)

    @command(description=N_("Ask for a good move, and why it is good"))
    async def hint(self, interaction: Interaction) -> None:
        await self.attend(interaction, playing.hint)

    @command(description=N_("The rules, on one screen"))
    async def rules(self, interaction: Interaction) -> None:
        await self.attend(interaction, learning.rules)

    @command(description=N_("Learn the game by playing a short private lesson"))
    async def learn(self, interaction: Interaction) -> None:
        await self.attend(interaction, learning.learn)

    @command(description=N_("Show this server's leaderboard"))
    @describe(board=N_("Which matches count"), period=N_("From when"))
    @app_commands.choices(board=choices(BOARDS), period=choices(PERIODS))
    async def leaderboard(
        self, interaction: Interaction, board: str | None = None, period: str = ALL_TIME
    ) -> None:
        await self.attend(interaction, lambda caller: standings.leaderboard(caller, board, period))

    @command(description=N_("Wins, streaks and rating"))
    @describe(member=N_("Whose, if not your own"))
    async def stats(self, interaction: Interaction, member: discord.User | None = None) -> None:
        who = member or interaction.user
        await self.attend(
            interaction, lambda caller: standings.stats(caller, who.id, who.display_name)
        )

    @command(description=N_("Step through past matches"))
    @describe(member=N_("Only this member's matches"))
    async def history(self, interaction: Interaction, member: discord.User | None = None) -> None:
        user_id = member.id if member else None
        await self.attend(interaction, lambda caller: past.history_of_member(caller, user_id))

    @command(
        description=N_("Cancel a lobby or propose to end the match; a moderator ends it at once")
    )
    async def end(self, interaction: Interaction) -> None:
        await self.attend(interaction, ending.end)
