"""The commands that every game has. A game's own cog adds `start` and its moves."""

from collections.abc import Callable
from typing import Any, TypeVar

import discord
from discord import Interaction, app_commands
from discord.app_commands import Choice, Range, command, describe
from discord.ext import commands

from bot.actions.ending import End
from bot.actions.history import MemberHistory
from bot.actions.invitations import Member
from bot.actions.my_tables import PostTable
from bot.actions.opening import OpenTable
from bot.actions.playing import TypedMove
from bot.actions.solo import PlaySolo
from bot.actions.standings import ShowStats
from bot.cogs.dispatch import Dispatcher, Suggestions
from bot.language import N_
from bot.night import progress as nights
from bot.night.controls import OpenNight
from bot.screens import controls
from bot.screens.controls import OWN_TABLE, Request
from bot.screens.leaderboard import BOARDS, PERIODS
from bot.screens.options import CLOCK_NAMES, LEVEL_NAMES
from bot.tables.view import MOST_DEALS
from db.leaderboards import Order
from db.standings import ALL_TIME
from engine.game import Move
from engine.games import GAMES
from engine.house_rules import complete

Deals = Range[int, 1, MOST_DEALS]
Computers = Range[int, 0, 3]
Named = discord.User | None
DAILY_BOARD = "daily"
_Command = TypeVar("_Command")


def choices(named: dict[Any, str]) -> list[Choice[Any]]:
    return [Choice(name=name, value=value) for value, name in named.items()]


def start_options(start: _Command) -> _Command:
    start = app_commands.choices(clock=choices(CLOCK_NAMES), level=choices(LEVEL_NAMES))(start)
    start = app_commands.rename(with1="with")(start)
    return describe(
        with1=N_("Whom to challenge"),
        with2=N_("A second person to challenge"),
        with3=N_("A third person to challenge"),
        deals=N_("How many deals the match has"),
        computers=N_("How many computers sit down with you"),
        level=N_("How well the computers play"),
        clock=N_("How long a turn may last"),
    )(start)


def _given(**options: object) -> dict[str, object]:
    return {name: value for name, value in options.items() if value is not None}


class GameCommands(commands.GroupCog):
    """The slash commands of one game. Each only makes a request, for the dispatcher to run."""

    def __init__(self, dispatcher: Dispatcher) -> None:
        self._dispatcher = dispatcher
        self._game = GAMES[str(self.__cog_group_name__)]

    async def handle(self, interaction: Interaction, request: Request) -> None:
        await self._dispatcher.handle(interaction, request, self._game.name)

    async def open(
        self,
        interaction: Interaction,
        named: list[Named],
        computers: int,
        preset: str | None = None,
        **given: object,
    ) -> None:
        """Open a table. An option that was left out is None, and takes the server's default."""
        if preset:
            given["rules"] = dict(complete(self._game.house_rules, self._game.presets[preset]))
        invited = [Member(user.id, user.display_name, user.bot) for user in named if user]
        await self.handle(interaction, OpenTable(computers, _given(**given), invited))

    async def move(self, interaction: Interaction, read: Callable[[Any], Move]) -> None:
        await self.handle(interaction, TypedMove(read))

    async def suggest(self, interaction: Interaction, moves: Suggestions) -> list[Choice[str]]:
        return self._dispatcher.suggest(interaction, self._game.name, moves)

    @command(description=N_("Play against computers, in private"))
    @app_commands.choices(level=choices(LEVEL_NAMES))
    @describe(
        deals=N_("How many deals the match has"),
        computers=N_("How many computers sit down with you"),
        level=N_("How well the computers play"),
    )
    async def solo(
        self,
        interaction: Interaction,
        deals: Deals | None = None,
        computers: Range[int, 1, 3] | None = None,
        level: str | None = None,
    ) -> None:
        await self.handle(interaction, PlaySolo(computers, _given(deals=deals, level=level)))

    @command(description=N_("Hold a game night: rounds for 4 to 64 people, and a champion"))
    @describe(
        rounds=N_("How many rounds the night has"),
        deals=N_("How many deals the match has"),
        clock=N_("How long a turn may last"),
        minutes=N_("Start by itself in so many minutes, up to a week"),
    )
    @app_commands.rename(minutes="in")
    @app_commands.choices(clock=choices({clock: CLOCK_NAMES[clock] for clock in nights.CLOCKS}))
    async def night(
        self,
        interaction: Interaction,
        rounds: Range[int, 1, nights.MOST_ROUNDS] = nights.ROUNDS,
        deals: Deals = nights.DEALS,
        clock: int = nights.CLOCK,
        minutes: Range[int, 1, nights.MOST_MINUTES_AHEAD] | None = None,
    ) -> None:
        await self.handle(interaction, OpenNight(rounds, deals, clock, minutes))

    @command(description=N_("Sit down at the newest open table in this channel"))
    async def join(self, interaction: Interaction) -> None:
        await self.handle(interaction, controls.Join(OWN_TABLE))

    @command(description=N_("Leave your table; the computer plays your cards"))
    async def leave(self, interaction: Interaction) -> None:
        await self.handle(interaction, controls.Leave(OWN_TABLE))

    @command(description=N_("Show your cards, to you alone"))
    async def hand(self, interaction: Interaction) -> None:
        await self.handle(interaction, controls.MyHand(OWN_TABLE))

    @command(description=N_("Post the table again at the bottom of the chat"))
    async def table(self, interaction: Interaction) -> None:
        await self.handle(interaction, PostTable())

    @command(description=N_("Ask for a good move, and why it is good"))
    async def hint(self, interaction: Interaction) -> None:
        await self.handle(interaction, controls.AskHint(OWN_TABLE, None))

    @command(description=N_("The rules, on one screen"))
    async def rules(self, interaction: Interaction) -> None:
        await self.handle(interaction, controls.ShowRules(self._game.name, OWN_TABLE, more=False))

    @command(description=N_("Learn the game by playing a short private lesson"))
    async def learn(self, interaction: Interaction) -> None:
        await self.handle(interaction, controls.Learn(self._game.name))

    @command(description=N_("Play today's deal: the same cards for the whole server"))
    async def daily(self, interaction: Interaction) -> None:
        await self.handle(interaction, controls.Daily(self._game.name))

    @command(description=N_("Show this server's leaderboard"))
    @describe(board=N_("Which matches count"), period=N_("From when"))
    @app_commands.choices(
        board=choices({**BOARDS, DAILY_BOARD: N_("Daily deal")}), period=choices(PERIODS)
    )
    async def leaderboard(
        self, interaction: Interaction, board: str | None = None, period: str = ALL_TIME
    ) -> None:
        if board == DAILY_BOARD:
            month = "" if period == ALL_TIME else period
            await self.handle(interaction, controls.DailyBoard(self._game.name, month))
            return
        await self.handle(
            interaction, controls.ShowBoard(self._game.name, board or "", period, Order.WINS, 0, "")
        )

    @command(description=N_("Wins, streaks and rating"))
    @describe(member=N_("Whose, if not your own"))
    async def stats(self, interaction: Interaction, member: discord.User | None = None) -> None:
        who = member or interaction.user
        await self.handle(interaction, ShowStats(who.id, who.display_name))

    @command(description=N_("Step through past matches"))
    @describe(member=N_("Only this member's matches"))
    async def history(self, interaction: Interaction, member: discord.User | None = None) -> None:
        await self.handle(
            interaction,
            MemberHistory(member.id, member.display_name) if member else MemberHistory(None, None),
        )

    @command(
        description=N_("Cancel a lobby, propose to end your match, or close a table as a moderator")
    )
    async def end(self, interaction: Interaction) -> None:
        await self.handle(interaction, End())
