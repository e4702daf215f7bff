"""The public table, from lobby to result."""

from bot.language import _
from bot.screens import controls, phone, scores, seats
from bot.screens.games import SCREENS
from bot.screens.lobby import lobby_screen
from bot.screens.parts import DIVIDER, Colour, Part, Screen, Style, button, mention, rows, screen
from bot.screens.result import result_screen
from bot.screens.rules import rules_button
from bot.screens.text import small
from bot.tables.view import Phase, TableView

TURNS_TOLD = 3
ROOM = 375
"""In pixels, for the frame. The buttons and Discord's own lines above it take 105 more."""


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
    parts = [
        seats.turn_heading(table),
        words.board(view),
        small(seats.shared_cards(table)),
        *seats.players(table),
        DIVIDER,
    ]
    story = words.story(view, seats.short_names(table))[-TURNS_TOLD:]
    room = ROOM - phone.framed_height(parts)
    told = phone.recap([], story, room, phone.FRAMED_WIDTH)
    if phone.height(told, phone.FRAMED_WIDTH) > room:
        told = [small(line) for line in story[-1:]]
    return [*parts, *told] if told else parts[:-1]
