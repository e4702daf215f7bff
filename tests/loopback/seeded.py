"""`python -m tests.loopback.seeded SEED ARGUMENTS`: the bot, with its chance following a seed."""

import sys

SALT = "1453719240817422336"

if __name__ == "__main__":
    # Imported here, since each worker of the search pool imports this module again.
    from bot.cli import main
    from tests.seeding import seeded_tables

    with seeded_tables(sys.argv.pop(1), SALT):
        sys.exit(main())
