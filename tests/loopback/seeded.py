"""`python -m tests.loopback.seeded SEED PROCESS ARGUMENTS`: the bot, with its chance seeded.

Tables are opened and moves are made in an order that depends on timing, so neither draws from a
shared stream: a table's cards follow from its channel and from how many tables came before it
there, and a computer's move follows from the position.
"""

import sys
from random import Random
from unittest.mock import patch

SALT = "1453719240817422336"


def run(seed, process):
    # Imported here, since each worker of the search pool imports this module again.
    from msgspec.structs import replace

    from bot import chance
    from bot.cli import main
    from bot.tables.service import Tables
    from tests.seeding import seeded_tables

    open_in, computers = Tables.open_in, Random(seed).getrandbits(32)

    async def open_seeded(tables, session, spec):
        sql = "SELECT count(*) FROM matches WHERE channel_id = ?"
        ((earlier,),) = await session.run(sql, spec.channel_id)
        secret = spec.secret or Random(f"{seed} {spec.channel_id} {earlier}").randbytes(32)
        return await open_in(tables, session, replace(spec, secret=secret))

    with (
        seeded_tables(f"{seed} {process}", SALT),
        patch.object(Tables, "open_in", open_seeded),
        patch.object(chance, "seed", lambda: computers),
    ):
        return main()


if __name__ == "__main__":
    sys.exit(run(sys.argv.pop(1), sys.argv.pop(1)))
