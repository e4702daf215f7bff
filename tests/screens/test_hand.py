"""The hand's height, by estimate, over more turns than a browser has time for."""

from random import Random

from bot.screens import phone
from bot.screens.hand import ROOM, Aside, hand_screen
from bot.tables import lobby, play
from bot.tables.table import Table
from db.values import Maker, Options, Player, Seat
from engine.judge import best_line

MOST_CARDS = 14


def turns_alone_at_tunge(seed):
    table = Table(
        id=1,
        server_id=1,
        channel_id=1,
        game_name="tunge",
        secret=Random(seed).randbytes(32),
        opened_at=0,
        options=Options(3, {}),
        language="en",
        seats=(Seat(Player(1, 1, "Ana")), Seat(), Seat(), Seat()),
    )
    table = lobby.start(lobby.opened(table, 0), 0, 1, "1")
    while not table.ending:
        if table.turn is None:
            table = play.next_deal(table, 0)
            continue
        move = table.game.normal(table.seen_by(table.turn))
        if table.turn == 0 and len(table.seen_by(0).hand) <= MOST_CARDS:
            yield table, move
        table = play.moved(table, 0, move, Maker.PERSON)


def test_a_tunge_hand_keeps_to_its_height_with_and_without_a_hint():
    for seed in range(5):
        for table, move in turns_alone_at_tunge(seed):
            hint = best_line(table.game, table.seen_by(0), first=move)
            for aside in (Aside(), Aside(table.number, hint=hint)):
                assert phone.height(hand_screen(table.view(0), aside).components) <= ROOM
