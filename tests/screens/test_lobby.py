"""A challenge's lobby, whatever its guests have answered."""

from itertools import product

from bot.screens import phone
from bot.screens.hand import Aside, hand_screen
from bot.screens.lobby import ROOM, lobby_screen
from bot.tables.table import Table
from db.values import Guest, GuestStatus, Options, Player, Seat
from tests.screens.test_every_screen import texts

ANA, *OTHERS = (Player(id, id, name) for id, name in enumerate(["Ana", "Bo", "Cira", "Dan"], 1))


def challenges():
    for statuses in product(GuestStatus, repeat=len(OTHERS)):
        guests = tuple(map(Guest, OTHERS, statuses))
        joined = [guest.player for guest in guests if guest.status is GuestStatus.JOINED]
        yield Table(
            id=1,
            server_id=1,
            channel_id=1,
            game_name="tunge",
            kind_name="challenge",
            secret=bytes(32),
            opened_at=0,
            options=Options(3, {}),
            language="en",
            seats=tuple(map(Seat, [ANA, *joined])),
            guests=guests,
        )


def test_it_keeps_to_its_height():
    assert (
        max(phone.height(lobby_screen(table.view()).components) for table in challenges()) <= ROOM
    )


def test_the_lobby_and_its_options_name_everyone_who_was_not_removed():
    for table in challenges():
        for shown in (lobby_screen(table.view()), hand_screen(table.view(0), Aside(options=True))):
            text = " ".join(texts(shown))
            for guest in table.guests:
                assert (guest.player.name in text) == (guest.status is not GuestStatus.REMOVED)
