"""The public table, from lobby to result."""

from bot.language import _
from bot.screens import controls, scores, seats
from bot.screens.games import SCREENS
from bot.screens.lobby import lobby_screen
from bot.screens.parts import Colour, Part, Screen, Style, button, mention, rows, screen
from bot.screens.result import result_screen
from bot.screens.rules import rules_button
from bot.screens.text import dotted, small
from bot.tables.view import Phase, TableView

TURNS_TOLD = 2


def table_screen(table: TableView) -> Screen:
    if table.phase is Phase.LOBBY:
        return lobby_screen(table)
    if table.phase is Phase.OVER:
        return result_screen(table)
    own = [button(_("My hand"), controls.MyHand(table.id), Style.MAIN), rules_button(table)]
    if table.phase is Phase.BETWEEN_DEALS:
        parts, own = scores.deal_over(table), [scores.next_deal(table), *own]
    else:
        parts = _in_play(table)
    return screen(*parts, *scores.ways_out(table), below=rows(*own), colour=Colour.FELT)


def reminder(table: TableView, user_id: int) -> Screen:
    text = _("{mention}, it is your turn in {game}.")
    return mention(
        text.format(mention=f"<@{user_id}>", game=SCREENS[table.game_name].title),
        [user_id],
        button(_("My hand"), controls.NewHand(table.id), Style.MAIN),
    )


def _in_play(table: TableView) -> list[Part]:
    words, view = SCREENS[table.game_name], table.deal
    story = words.story(view, seats.names(table))[-TURNS_TOLD:]
    return [
        seats.turn_heading(table),
        words.board(view),
        small(dotted(*words.on_the_table(view), seats.which_deal(table))),
        *seats.players(table),
        *(f"> {small(line)}" for line in story),
    ]
