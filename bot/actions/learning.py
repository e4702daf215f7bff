"""Rules and lessons. A lesson keeps nothing: its step travels in its controls' ids."""

from bot.actions import opening, showing
from bot.actions.caller import Caller
from bot.screens import refusals
from bot.screens.games import SCREENS
from bot.screens.lesson import lesson_screen
from bot.screens.rules import rules_screen
from bot.tables.refusals import No, Refusal
from engine.cards import Cards
from engine.errors import Illegal, Unreadable
from engine.games import GAMES


async def rules(caller: Caller, table_id: int | None = None, *, more: bool = False) -> None:
    """With the house rules of the table in question, or else those of a new one."""
    own = caller.app.tables.seating(caller.channel_id, caller.user_id)
    if table_id is None and own and own.game_name == caller.game:
        table_id = own.id
    options = (
        (await showing.find(caller, table_id)).options if table_id else opening.defaults(caller)
    )
    await caller.turn_to(rules_screen(GAMES[caller.game], options, table_id or 0, more=more))


async def learn(caller: Caller) -> None:
    await caller.turn_to(lesson_screen(caller.game, 0))


async def choose_cards(caller: Caller, number: int, chosen: Cards) -> None:
    _check(caller, number)
    await caller.turn_to(lesson_screen(caller.game, number, chosen=chosen))


async def try_move(caller: Caller, number: int, notation: str) -> None:
    _check(caller, number)
    game, step = GAMES[caller.game], SCREENS[caller.game].lesson()[number]
    try:
        move = game.read_move(notation)
        step.deal.play(move)
        mistake = "" if step.is_right(move) else step.correction
    except (Illegal, Unreadable) as error:
        mistake = refusals.of_move(error, game, step.deal.view(0))
    await caller.turn_to(lesson_screen(game.name, number + (not mistake), mistake=mistake))


def _check(caller: Caller, number: int) -> None:
    if number not in range(len(SCREENS[caller.game].lesson())):
        raise Refusal(No.UNKNOWN_CONTROL)
