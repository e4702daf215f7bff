"""Several tables in one channel."""

from bot.tables.service import MOST_IN_A_CHANNEL
from engine.games import GAMES


def other_than(game):
    return next(name for name in GAMES if name != game)


async def test_commands_go_to_the_callers_own_table(evening, game):
    ana, bo, cira, dan = evening.people
    await evening.sit(game, [ana, bo])
    await evening.sit(game, [cira, dan])
    first, second = ana.table, cira.table
    await (cira if cira.on_turn else dan).type_a_move()
    assert ana.table is first
    assert cira.table.number == second.number + 1


async def test_join_takes_the_newest_open_lobby_of_that_game(evening, game):
    ana, bo, cira, dan = evening.people
    await ana.slash(f"{game} start")
    await bo.slash(f"{game} start")
    await cira.slash(f"{other_than(game)} start")
    await dan.slash(f"{game} join")
    assert dan.table is bo.table


async def test_start_by_someone_already_seated_points_to_their_table(evening, game):
    ana, _bo = await evening.sit(game)
    async with evening.refusing(ana, f"/{evening.channel.id}/{evening.table.id}"):
        await ana.slash(f"{other_than(game)} start")
    await ana.press("My hand", on=ana.private[-1])
    assert ana.hand.id == ana.private[-1].id


async def test_a_person_sits_at_one_table_in_a_channel(evening, game):
    ana, bo, cira, _dan = evening.people
    await ana.slash(f"{game} start")
    await bo.slash(f"{game} start")
    await cira.slash(f"{other_than(game)} start")
    async with evening.refusing(ana, "already sit"):
        await ana.press("Join", on=bo.lobby)
    async with evening.refusing(ana, "already sit"):
        await ana.slash(f"{other_than(game)} join")


async def test_a_person_may_also_sit_in_another_channel(evening, game):
    (ana,) = await evening.sit(game, 1, computers=1)
    upstairs = ana.elsewhere(evening.guild.create_text_channel("upstairs"))
    await evening.sit(game, [upstairs], computers=1)
    here, there = ana.table, upstairs.table
    await upstairs.type_a_move()
    assert ana.table is here
    assert upstairs.table.number > there.number


async def test_a_move_of_the_other_game_is_refused(evening, game):
    (ana,) = await evening.sit(game, 1, computers=1)
    async with evening.refusing(ana, f"/{game} hand"):
        await ana.slash(f"{other_than(game)} draw")


async def test_a_channel_holds_ten_tables(evening):
    for number in range(MOST_IN_A_CHANNEL):
        await evening.person(f"Host {number}").slash("tunge start")
    async with evening.refusing(evening.ana, "(10)"):
        await evening.ana.slash("tonk start")


async def test_the_table_is_posted_again_at_the_bottom_and_stays_current(evening, game):
    await evening.sit(game)
    old = evening.table
    await evening.cira.slash(f"{game} table")
    (new,) = evening.public
    assert (new.id > old.id, new.text) == (True, old.text)
    await evening.on_turn.finish_turn()
    assert evening.table.text != old.text


async def test_commands_need_a_table(evening, game):
    for command in ("hand", "table", "leave", "draw", "hint", "end"):
        async with evening.refusing(evening.ana, f"/{game} start"):
            await evening.ana.slash(f"{game} {command}")
