"""An evening at the table: the real bot, in SimCord, on virtual time."""

from contextlib import asynccontextmanager, nullcontext
from unittest.mock import patch

import discord
import simcord
from msgspec.structs import asdict, replace

from bot.actions.front_door import FrontDoor
from bot.app import BEAT_SECONDS
from bot.client import Bot
from bot.demo.simcord_patches import adapted, as_the_bot, simultaneously
from bot.tables.view import Phase
from db.connect import connect
from db.postings import Shards
from db.values import TurnProgress
from tests.chat.messages import Message, check_limits
from tests.chat.person import Person
from tests.chat.shortcuts import new_database, shortcuts

NAMES = ("Ana", "Bo", "Cira", "Dan")


class Evening:
    def __init__(self, location, env, database, locales):
        self.location = location
        self.env = env
        self.database = database
        self.locales = locales
        self.guild = env.create_guild("Cards")
        self.channel = self.guild.create_text_channel("table")
        self.people = [self.person(name) for name in NAMES]
        self.ana, self.bo, self.cira, self.dan = self.people

    @property
    def app(self):
        return self.env.bot.app

    def person(self, name, channel=None, guild=None, **permissions):
        guild = guild or self.guild
        roles = (
            [guild.create_role(name, permissions=discord.Permissions(**permissions))]
            if permissions
            else []
        )
        user = self.env.create_user(f"user{len(self.env.backend.users)}", global_name=name)
        return Person(self, guild.add_member(user, roles=roles), channel or self.channel)

    def abroad(self, *people):
        """The same people in a new server."""
        guild = self.env.create_guild("Abroad")
        channel = guild.create_text_channel("table")
        return [Person(self, guild.add_member(each.actor.user), channel) for each in people]

    def messages(self, channel, user_id=None):
        stored = self.env.backend.messages.get(channel.id, {}).values()
        return [
            Message(message, self.env.backend.cdn)
            for message in stored
            if not message.flags & 64 or (user_id and message.visible_to(user_id))
            if message.type != discord.MessageType.thread_created.value
        ]

    @property
    def public(self):
        return self.messages(self.channel)

    @property
    def table(self):
        """The newest table message in the channel."""
        return [
            m
            for m in self.public
            if not any(id.startswith(("mine", "board", "accept")) for id in m.ids)
        ][-1]

    @property
    def reminders(self):
        return [m for m in self.public if any(id.startswith("mine") for id in m.ids)]

    @property
    def on_turn(self):
        return next(person for person in self.people if person.on_turn)

    def in_turn(self, seated):
        """In playing order, from whoever is to move."""
        first = seated.index(self.on_turn)
        return seated[first:] + seated[:first]

    async def results(self):
        """Each person's stored place, match by match."""
        return await self.rows(
            "SELECT name, place FROM results JOIN players ON players.id = player_id "
            "ORDER BY ordinal, place, name"
        )

    async def makers(self):
        return [maker for (maker,) in await self.rows("SELECT maker FROM moves ORDER BY number")]

    @asynccontextmanager
    async def refusing(self, person, reason):
        """What happens inside gets them a private reason, and changes nothing."""
        tables, public = list(self.app.tables), [message.text for message in self.public]
        seen = {(message.id, message.text) for message in person.private}
        yield
        (answer,) = (
            message for message in person.private if (message.id, message.text) not in seen
        )
        assert reason in answer.text
        assert list(self.app.tables) == tables
        assert [message.text for message in self.public] == public

    async def rows(self, sql, *values):
        async with self.database.reading() as session:
            return [tuple(row) for row in await session.run(sql, *values)]

    async def wait(self, seconds):
        # A day holds 8,640 of the bot's heartbeats, and each is a write.
        with patch("bot.app.BEAT_SECONDS", max(BEAT_SECONDS, seconds / 4)):
            await self.env.advance_time(seconds)

    async def at_once(self, *interactions):
        with simultaneously():
            for interaction in interactions:
                await interaction
        await self.env.settle()

    async def stop(self):
        with as_the_bot(self.env):
            await self.env.bot.close()
        await self.database.close()

    async def apply(self, table_id, transition):
        with as_the_bot(self.env):
            await self.app.tables.apply(table_id, transition)
        await self.env.settle()

    async def restart(self, *, down=0, meanwhile=None, pause=0):
        await self.stop()
        await self.env.settle()
        if meanwhile:
            await meanwhile()
        await self.wait(down)
        self.database = await connect(self.location)
        await self.env.restart_bot(Bot(self.database, Shards(), pause=pause))

    async def sit(self, game, people=2, *, start=True, rules=None, **options):
        """Ana opens a table, the others join, and she starts it."""
        seated = self.people[:people] if isinstance(people, int) else people
        await seated[0].slash(f"{game} start", **options)
        if rules is not None:
            await self.set_rules(seated[0], rules)
        for person in seated[1:]:
            await person.press("Join", on=seated[0].lobby)
        if start:
            await seated[0].press("Start", on=seated[0].lobby)
        return seated

    async def set_rules(self, host, rules):
        await host.press("Options")
        form, table = host.private[-1], host.table.id
        await host.use(
            form, f"option:{table}:rules", [name for name, on in rules.items() if on is True]
        )
        for name, value in rules.items():
            if not isinstance(value, bool):
                await host.use(form, f"option:{table}:{name}", [str(value)])

    async def play(self, seated, how=Person.tap_a_move, *, moves=2000, until=Phase.OVER):
        """Until that phase, the end, or so many moves."""
        table_id = next(person.table.id for person in seated if person.table)
        for _ in range(moves):
            if table_id not in self.app.tables or self.app.tables.get(table_id).phase is until:
                return table_id
            mover = next((person for person in seated if person.on_turn), None)
            if mover:
                await how(mover)
            else:
                for person in seated:
                    if person.table and person.table.phase is Phase.BETWEEN_DEALS:
                        await person.press("Next deal", on=self.table)
        assert moves < 2000, "the match did not end"
        return table_id

    async def rig(self, person, **position):
        """Change the deal in memory, for a position that no seed would give."""
        table = person.table
        match = replace(table.match, deal=replace(table.match.deal, **position))
        await self.apply(table.id, lambda t, now: replace(t, match=match))
        for each in self.people:
            if each.table and each.table.id == table.id:
                await each.slash(f"{table.game_name} hand")

    async def sit_at(self, game, deal):
        """A table at this position, from the engine's own helpers. Ana has seat 0."""
        seated = await self.sit(game, len(deal.hands))
        await self.rig(self.ana, **asdict(deal))
        return seated

    async def a_turn_each(self, seated):
        """After this, each has a part in the match's result."""
        while any(each.table.seat_of(each.id) not in each.table.moved for each in seated):
            mover = next(person for person in seated if person.on_turn)
            await mover.slash(f"{mover.table.game_name} draw")
            if mover.on_turn and mover.table.stage is TurnProgress.BEGUN:
                await mover.slash("tonk discard", card=str(mover.view.hand[-1]))

    async def finish(self, game, people=2, **options):
        """A short match with a result: the others leave, and the first takes the win."""
        winner, *others = seated = await self.sit(game, people, **options)
        await self.a_turn_each(seated)
        for person in others:
            await person.slash(f"{game} leave")
        await winner.press("Take the win", on=winner.hand)

    def check(self):
        for messages in self.env.backend.messages.values():
            for message in messages.values():
                check_limits(message.components)
        assert self.env.errors == []
        assert all(each.responded for each in self.env.backend.interactions.values())


@asynccontextmanager
async def an_evening(location, *, greeted=False):
    """Unless `greeted`, its servers get no front door, so that each channel begins empty."""
    locales = {}
    database = await new_database(location)
    greeting = nullcontext() if greeted else patch.object(FrontDoor, "greet")
    with adapted(frozen=True, locales=locales), shortcuts(), greeting:
        env = simcord.Env(Bot(database, Shards(), pause=0), settle_timeout=60)
        await env.start()
        evening = Evening(location, env, database, locales)
        try:
            await env.settle()
            yield evening
            evening.check()
        finally:
            await evening.stop()
            await env.shutdown()
