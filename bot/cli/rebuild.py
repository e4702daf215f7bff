"""`tunge rebuild`: every total and rating, worked out afresh from the stored moves."""

import argparse

from bot.cli.operating import Declined, operate
from bot.cli.stored import check_stopped, existing_file, opened
from bot.daily.attempts import rescore
from bot.settings import Settings
from bot.tables.recount import Recount, Unreplayable
from db import servers
from db.connect import is_postgres
from db.database import StorageError
from db.postings import Shards


def main(arguments: argparse.Namespace) -> int:
    return operate(_rebuild)


async def _rebuild(settings: Settings) -> None:
    if not is_postgres(settings.database):
        check_stopped(existing_file(settings.database))
    rebuilt, damaged = [], []
    async with opened(settings.database) as database:
        async with database.reading() as session:
            ids = await servers.ids(session, Shards())
        for id in sorted(ids):
            try:
                rebuilt.append(await Recount(database, id).run())
                await rescore(database, id)
            except StorageError as error:
                raise StorageError(
                    f"The rebuild stopped at server {id} ({error}): run it again."
                ) from None
            except Unreplayable:
                damaged.append(str(id))
    print(f"Rebuilt the totals and ratings. Servers: {len(rebuilt):,}. Matches: {sum(rebuilt):,}.")
    if damaged:
        raise Declined(
            "These servers each have a match that cannot be replayed, "
            f"so their totals stay as they were: {', '.join(damaged)}."
        )
