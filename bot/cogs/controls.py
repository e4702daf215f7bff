"""Buttons and selects. Each id says all that its action needs."""

from collections.abc import Awaitable, Callable, Sequence
from typing import Any, cast

import discord
from discord.ext import commands

from bot.actions import (
    choices,
    ending,
    learning,
    opening,
    past,
    playing,
    privacy,
    seating,
    settings,
    standings,
)
from bot.actions.app import App
from bot.actions.caller import Caller
from bot.cogs.attend import ANY_GAME, attend
from bot.screens.history import Listing
from bot.screens.ids import Verb, cards_in
from bot.screens.leaderboard import BOARDS, PERIODS
from bot.tables.refusals import No, Refusal
from engine.cards import Cards, read_card
from engine.games import GAMES

_AT_A_TABLE: dict[Verb, Callable[[Caller, int], Awaitable[None]]] = {
    Verb.JOIN: seating.join,
    Verb.LEAVE: seating.leave,
    Verb.ADD: seating.add_computer,
    Verb.REMOVE: seating.remove_computer,
    Verb.START: seating.start,
    Verb.CANCEL: seating.cancel,
    Verb.OPTIONS: seating.options,
    Verb.HAND: playing.hand,
    Verb.MINE: playing.hand_anew,
    Verb.REFRESH: playing.hand,
    Verb.WIN: ending.take_win,
    Verb.REMATCH: opening.rematch,
    Verb.RECORD: past.record,
    Verb.REVIEW: past.review,
}
_FOR_A_GAME: dict[Verb, Callable[[Caller], Awaitable[None]]] = {
    Verb.LEARN: learning.learn,
    Verb.PRACTISE: opening.practise,
    Verb.DEFAULTS: settings.defaults,
    Verb.EXPORT: settings.export,
}


class Controls(commands.Cog):
    def __init__(self, app: App) -> None:
        self._app = app

    @commands.Cog.listener()
    async def on_interaction(self, interaction: discord.Interaction) -> None:
        if interaction.type is discord.InteractionType.component:
            data = cast(dict[str, Any], interaction.data)
            id, values = data["custom_id"].split(":"), data.get("values", [])
            game = next((word for word in id[1:2] if word in GAMES), ANY_GAME)
            await attend(self._app, interaction, game, lambda caller: _action(caller, id, values))


def _action(caller: Caller, id: list[str], values: Sequence[str]) -> Awaitable[None]:
    """Only the id is read here: the action runs once it is awaited."""
    try:
        return _route(caller, Verb(id[0]), id[1:], values)
    except (ValueError, IndexError):
        raise Refusal(No.UNKNOWN_CONTROL) from None


def _route(
    caller: Caller, verb: Verb, arguments: list[str], values: Sequence[str]
) -> Awaitable[None]:
    match verb, arguments:
        case Verb.SETTINGS, [field]:
            return settings.settings(caller, field, values)
        case Verb.PREFER, [field]:
            return settings.preferences(caller, field, values)
        case Verb.DATA, []:
            return privacy.send_data(caller)
        case Verb.ERASE, [answer]:
            return privacy.erase(caller, answer)
        case _, [game, *rest] if game in GAMES:
            return _for_a_game(caller, verb, rest, values)
    return _at_a_table(caller, verb, _whole(arguments[0] or values[0]), arguments[1:], values)


def _at_a_table(
    caller: Caller, verb: Verb, table: int, rest: list[str], values: Sequence[str]
) -> Awaitable[None]:
    match verb, rest:
        case Verb.MOVE, [number, move, _]:
            return playing.move_by_control(caller, table, int(number), move or values[0])
        case Verb.CHOOSE, [number, mask, _]:
            return playing.choose_cards(caller, table, int(number), _chosen(mask, values))
        case Verb.HINT, [number]:
            return playing.hint(caller, table, int(number))
        case Verb.NEXT, [number]:
            return playing.next_deal(caller, table, int(number))
        case Verb.END, [wanted]:
            return ending.vote(caller, table, wanted=wanted == "1")
        case Verb.MODERATE, []:
            return ending.moderate(caller, table)
        case Verb.STEP, [number, _, player, page]:
            return past.step(caller, table, int(number), _listing(player, page))
        case Verb.OPTION, [field]:
            return seating.choose(
                caller, table, lambda old: choices.chosen(GAMES[caller.game], old, field, values)
            )
        case _, [] if verb in _AT_A_TABLE:
            return _AT_A_TABLE[verb](caller, table)
    raise ValueError(verb)


def _for_a_game(
    caller: Caller, verb: Verb, rest: list[str], values: Sequence[str]
) -> Awaitable[None]:
    match verb, rest:
        case Verb.MOVE, [number, move, _]:
            return learning.try_move(caller, int(number), move or values[0])
        case Verb.CHOOSE, [number, mask, _]:
            return learning.choose_cards(caller, int(number), _chosen(mask, values))
        case Verb.RULES, [table, more, *_]:
            return learning.rules(caller, _whole(table), more=more == "1")
        case Verb.OPTION, [field]:
            return settings.defaults(caller, field, values)
        case Verb.HISTORY, [player, page]:
            return past.history_page(caller, _listing(player, page))
        case Verb.BOARD, [board, period, order, page, _]:
            for value in values:
                board = value if value in BOARDS else board
                period = value if value in PERIODS else period
                order = order if value in (board, period) else value
            return standings.leaderboard(caller, board, period, order, int(page))
        case _, [] if verb in _FOR_A_GAME:
            return _FOR_A_GAME[verb](caller)
    raise ValueError(verb)


def _whole(text: str) -> int:
    """A number that fits a database's column."""
    if abs(number := int(text)) >= 1 << 63:
        raise ValueError(text)
    return number


def _chosen(mask: str, values: Sequence[str]) -> Cards:
    return tuple(sorted({*cards_in(int(mask)), *map(read_card, values)}))


def _listing(player: str, page: str) -> Listing:
    return Listing(_whole(player), min(max(int(page), 0), 1_000_000))
