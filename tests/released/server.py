"""The simulated server in which the released databases were made. Its ids never change."""

from contextlib import asynccontextmanager

from discord import Permissions

from bot.demo.simcord_patches import numbering_from
from tests.chat.evening import an_evening
from tests.chat.person import Person

SERVER_ID = 900_000_000_000_000_000
CHANNELS = {"tunge": SERVER_ID + 1000, "tonk": SERVER_ID + 2000, "lobby": SERVER_ID + 3000}
PEOPLE = {"Ana": SERVER_ID + 4000, "Bo": SERVER_ID + 5000, "Đorđe": SERVER_ID + 6000}


@asynccontextmanager
async def the_server(database, days_on):
    """Gives the evening, and each channel's people by its name. Ana manages the server."""
    async with an_evening(f"{database}.scratch") as evening:
        env = evening.env
        guild, actors, rooms = env.create_guild("Released", id=SERVER_ID), [], {}
        manager = guild.create_role("Manager", permissions=Permissions(manage_guild=True))
        for name, id in PEOPLE.items():
            with numbering_from(env, id):
                user = env.create_user(f"user{id}", global_name=name)
            actors.append(guild.add_member(user, roles=[] if actors else [manager]))
        for name, id in CHANNELS.items():
            with numbering_from(env, id):
                channel = guild.create_text_channel(name)
            rooms[name] = [Person(evening, actor, channel) for actor in actors]
        evening.location = str(database)
        await evening.restart(down=days_on * 24 * 3600)
        yield evening, rooms
