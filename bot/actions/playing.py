"""Playing: the hand, moves, hints and the next deal."""

from collections.abc import Callable

from bot.actions import showing
from bot.actions.caller import Caller
from bot.screens import refusals
from bot.tables import play
from bot.tables.refusals import No, Refusal
from bot.tables.table import Table
from engine.cards import Cards
from engine.errors import Ambiguous, Illegal, Unreadable
from engine.game import Move, View
from engine.typed import Lacking

BAD_MOVES = (Illegal, Unreadable, Ambiguous, Lacking)


async def hand(caller: Caller, table_id: int | None = None) -> None:
    table = await showing.find(caller, table_id)
    if table.seat_of(caller.user_id) is None and not table.ending:
        raise Refusal(No.NOT_SEATED)
    await showing.show(caller, table, with_hand=True)


async def hand_anew(caller: Caller, table_id: int) -> None:
    await showing.show_hand(caller, await showing.find(caller, table_id), anew=True)


async def post_table(caller: Caller) -> None:
    """An onlooker gets the channel's newest table of the game."""
    tables = caller.app.tables
    others = [
        table for table in tables.in_channel(caller.channel_id) if table.game_name == caller.game
    ]
    own = tables.seating(caller.channel_id, caller.user_id)
    table = await showing.find(caller, None if own or not others else others[-1].id)
    await caller.app.office.posting(table).public.send(caller.reply)


async def move_by_command(caller: Caller, choose: Callable[[View], Move]) -> None:
    await _move(caller, await showing.find_by_game(caller), None, choose)


async def move_by_control(caller: Caller, table_id: int, number: int, notation: str) -> None:
    table = await showing.find(caller, table_id)
    await _move(caller, table, number, lambda view: table.game.read_move(notation))


async def choose_cards(caller: Caller, table_id: int, number: int, chosen: Cards) -> None:
    table = await showing.find(caller, table_id)
    await showing.show_hand(caller, table, chosen=chosen if number == table.number else ())


async def hint(caller: Caller, table_id: int | None = None, number: int | None = None) -> None:
    table = await showing.find(caller, table_id)
    if not table.hints_allowed:
        raise Refusal(No.NO_HINTS)
    seen = table.number if number is None else number
    table = await showing.change(
        caller, table, lambda t, now: play.take_hint(t, now, caller.user_id, seen)
    )
    given = table.number == seen and table.turn is not None
    move = table.game.normal(table.sight(table.turn).view) if given else None
    await showing.show_hand(caller, table, hint=move)


async def next_deal(caller: Caller, table_id: int, number: int) -> None:
    table = await showing.find(caller, table_id)
    table = await showing.change(
        caller, table, lambda t, now: play.ready(t, now, caller.user_id, number)
    )
    live_hand = caller.app.office.posting(table).live_hand(caller.user_id)
    await showing.show(caller, table, with_hand=live_hand is None)


def view_on_turn(caller: Caller) -> tuple[Table, View] | None:
    """For autocomplete, which offers nothing out of turn."""
    table = caller.app.tables.seating(caller.channel_id, caller.user_id)
    if table and table.game_name == caller.game and table.turn == table.seat_of(caller.user_id):
        return table, table.sight(table.turn).view
    return None


async def _move(
    caller: Caller, table: Table, number: int | None, choose: Callable[[View], Move]
) -> None:
    def moves(latest: Table, now: float) -> Table:
        nonlocal table
        table = latest
        after = play.person_moves(latest, now, caller.user_id, number, choose)
        caller.app.flood.forgive(caller.user_id)
        return after

    try:
        after = await showing.change(caller, table, moves)
    except BAD_MOVES as error:
        await caller.tell(refusals.of_move(error, table.game, table.sight(table.turn).view))
    else:
        await showing.show_hand(caller, after)
