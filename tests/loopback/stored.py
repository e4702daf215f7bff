"""A bot's database, read from outside while it runs."""

from bot.tables import archive
from db import matches
from db.connect import connect


async def stored_rows(location, ids=None):
    """Those matches, or all of them, oldest first."""
    database = await connect(str(location), peek=True)
    try:
        async with database.reading() as session:
            if ids is None:
                ids = [id for (id,) in await session.run("SELECT id FROM matches ORDER BY id")]
            return await matches.read(session, ids)
    finally:
        await database.close()


async def stored_tables(location, ids=None):
    return list(map(archive.restore, await stored_rows(location, ids)))
