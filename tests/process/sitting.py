"""Ana and Bo at a table of the real process, playing only by what they see."""

import asyncio

from bot.screens.hand import Aside, hand_screen
from bot.screens.table import table_screen
from tests.loopback.interaction import UPDATE
from tests.loopback.reading import hand_of, offers, shows, table_of
from tests.loopback.server import until
from tests.loopback.stored import stored_rows, stored_tables

PATIENCE = 20


def database_of(bot):
    return bot.env.get("TUNGE_DATABASE") or bot.folder / "data" / "tunge.sqlite3"


async def eventually(condition):
    """As `until`, for a condition that must be awaited."""
    async with asyncio.timeout(PATIENCE):
        while not (result := await condition()):
            await asyncio.sleep(0.02)
    return result


class Sitting:
    def __init__(self, bot, game, channel=None):
        self.server = server = bot.server
        self.game = game
        self.channel = channel or server.channel()
        self.people = self.ana, self.bo = server.person("Ana"), server.person("Bo")
        self.id = None
        self._database = database_of(bot)

    @property
    def public(self):
        return [m for m in self.server.messages(self.channel) if table_of(m) == self.id]

    async def open(self, deals=20):
        opening = self.ana.slash(self.channel, f"{self.game} start", deals=deals)
        self.id = table_of(await opening.reply(PATIENCE))
        self.bo.press(self.public[-1], "Join")
        await until(lambda: self.hand(self.bo), PATIENCE)
        return self

    async def start(self, deals=20):
        """A deal of Tonk can be won as it is dealt, so there are many by default."""
        if self.id is None:
            await self.open(deals)
        await self.ana.press(self.public[-1], "Start")
        await self.caught_up()
        return self

    def hand(self, person):
        return hand_of(person, self.channel)

    async def stored(self):
        (table,) = await stored_tables(self._database, [self.id])
        return table

    async def moves(self):
        (rows,) = await stored_rows(self._database, [self.id])
        return [(made.number, made.move) for made in rows.stored_moves()]

    async def on_turn(self):
        """Whose turn it is, with a hand that offers their moves; or None, if the match is over."""
        async with asyncio.timeout(PATIENCE):
            while not (table := await self.stored()).ending:
                unready = (seat for seat in table.present if not table.seats[seat].ready)
                person = self.people[next(unready) if table.turn is None else table.turn]
                hand = self.hand(person)
                if any(offer.number == table.number for offer in offers(hand)):
                    return person
                await person.press(hand, "Next deal" if "Next deal" in hand.buttons else "Refresh")
        return None

    async def refresh(self, person):
        """The hand as a click's own answer shows it. One that meets an edit is only deferred."""

        async def updated():
            return (await person.press(self.hand(person), "Refresh")).type == UPDATE

        await eventually(updated)
        return self.hand(person)

    def click(self, person, wish=None):
        """The move wished for if it is on offer, or else the first. Gives the offer and the act."""
        hand = self.hand(person)
        offer = next((each for each in offers(hand) if each.move == wish), offers(hand)[0])
        return offer, offer.take(person, hand)

    async def move(self, wish=None):
        """Gives the number and the move once they are acknowledged, or None at the match's end."""
        if (person := await self.on_turn()) is None:
            return None
        offer, click = self.click(person, wish)
        assert table_of(await click.reply(PATIENCE)) == self.id, "the move was refused"
        return offer.number, offer.move

    async def finish(self):
        made = []
        while move := await self.move("knock"):
            made.append(move)
        return made

    async def caught_up(self, *, public=True, hands=True):
        """Waits until the one public message and each hand show the stored position."""

        async def current():
            table = await self.stored()
            shown = [shows(message, table_screen(table.view())) for message in self.public]
            return (shown == [True] or not public) and (self._hands_show(table) or not hands)

        await eventually(current)

    def _hands_show(self, table):
        return all(
            any(shows(m, hand_screen(table.view(seat), Aside())) for m in person.sees(self.channel))
            for seat, person in enumerate(self.people)
            # Whoever starts a match that is won as it is dealt gets no hand.
            if not (table.ending and table.number == 1 and person is self.ana)
        )
