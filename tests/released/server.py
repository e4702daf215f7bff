"""The simulated server in which the released databases were made. Its ids never change."""

import shutil
from contextlib import asynccontextmanager
from unittest.mock import patch

from discord import Permissions

from bot.cli.stored import opened, version_of
from bot.demo.simcord_patches import numbering_from
from db import schema, transfer
from tests.chat.evening import an_evening
from tests.chat.person import Person

SERVER_ID = 900_000_000_000_000_000
CHANNELS = {"tunge": SERVER_ID + 1000, "tonk": SERVER_ID + 2000, "lobby": SERVER_ID + 3000}
CHANNELS |= {"night": SERVER_ID + 7000, "challenge": SERVER_ID + 9000}
PEOPLE = {"Ana": SERVER_ID + 4000, "Bo": SERVER_ID + 5000, "Đorđe": SERVER_ID + 6000}
PEOPLE |= {"Cira": SERVER_ID + 8000}
DAYS_ON = 7
"""When, in the simulation's time, the newer databases were made and all are opened."""


@asynccontextmanager
async def the_server(database, scratch):
    """Gives the evening, and each channel's people by its name. Ana manages the server."""
    async with an_evening(str(scratch / "scratch.sqlite3")) as evening:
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
        await evening.restart(down=DAYS_ON * 24 * 3600)
        yield evening, rooms


async def as_released(file, postgres, scratch):
    """Put a released SQLite database into PostgreSQL, in that release's own schema."""
    async with opened(str(file), peek=True) as source:
        async with source.reading() as session:
            present = await session.table_names()
        migrations = scratch / "migrations"
        migrations.mkdir()
        for script in sorted(schema.MIGRATIONS.glob("*.sql"))[: await version_of(source)]:
            shutil.copy(script, migrations)
        tables = {table: key for table, key in schema.TABLES.items() if table in present}
        with (
            patch.object(schema, "MIGRATIONS", migrations),
            patch.dict(schema.TABLES, tables, clear=True),
        ):
            async with opened(postgres) as target:
                await transfer.transfer(source, target)
