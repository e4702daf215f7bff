"""The daily deal as people meet it."""

import json

import pytest

from bot.cli import main
from bot.screens.text import cards, minus
from bot.tables import lobby
from bot.tables.view import Phase
from engine import computer
from engine.cards import DECK
from tests.chat.evening import an_evening
from tests.chat.messages import named_in
from tests.daily.playing import attempt_of, finish, to_the_end, wait_until
from tests.seeding import seeded_tables


async def test_everyone_gets_the_same_cards_in_private_at_once(evening, game):
    await evening.at_once(*(each.slash(f"{game} daily") for each in (evening.ana, evening.bo)))
    one, two = attempt_of(evening.ana, game), attempt_of(evening.bo, game)
    assert one.match == two.match
    assert (len(one.seats), one.options.deals) == {"tunge": (4, 3), "tonk": (3, 5)}[game]
    assert cards(one.seen_by(0).hand) in evening.ana.hand_text
    assert f"<t:{round(one.closes_at)}:R>" in evening.ana.hand_text
    assert not evening.ana.hand.button("Hint")
    assert evening.public == []


async def test_an_attempt_is_tapped_through_to_its_result(evening):
    ana = evening.ana
    await ana.slash("tunge daily")
    while table := attempt_of(ana, "tunge"):
        if table.phase is Phase.BETWEEN_DEALS:
            await ana.press("Next deal")
        else:
            await ana.use(ana.hand, *next(iter(ana.hand.moves.values())))
    ((scores, par),) = await evening.rows("SELECT scores, par FROM attempts, daily_deals")
    assert f"Score {sum(json.loads(scores))} · par {sum(json.loads(par))}" in ana.told
    assert "Place 1 of 1 so far" in ana.told
    assert "1 day in a row" in ana.told
    assert list(ana.private[-1].buttons) == ["Share", "Review", "Results"]


async def test_it_is_resumed_from_any_channel_after_a_restart_and_a_long_pause(evening, game):
    ana = evening.ana
    await ana.slash(f"{game} daily")
    await ana.use(ana.hand, *next(iter(ana.hand.moves.values())))
    before = attempt_of(ana, game)
    await evening.restart(down=3600)
    await evening.wait(15 * 3600)
    there = ana.elsewhere(evening.guild.create_text_channel("other"))
    await there.slash(f"{game} daily")
    assert attempt_of(ana, game).match == before.match
    assert cards(before.seen_by(0).hand) in there.hand_text


async def test_daily_shows_a_finished_attempt_with_its_place_as_it_is_now(evening):
    await finish(evening.ana, "tunge", "easy")
    assert "Place 1 of 1 so far" in evening.ana.told
    await finish(evening.bo, "tunge")
    await evening.restart()
    await evening.ana.slash("tunge daily")
    assert "Place 2 of 2 so far" in evening.ana.told
    assert len(await evening.rows("SELECT id FROM matches")) == 2


async def test_a_shared_result_has_squares_and_play_and_no_card(evening, game):
    table = await finish(evening.ana, game)
    await evening.ana.press("Share")
    (shared,) = evening.public
    assert "🟨" * table.options.deals in shared.text
    assert "Ana" in shared.text
    assert "1 day in a row" in shared.text
    assert not named_in(shared.everything, DECK)
    assert not shared.files
    await evening.bo.press("Play", on=shared)
    assert attempt_of(evening.bo, game).match == table.match
    assert evening.bo.hand.private


async def test_only_its_player_shares_a_result_and_only_where_games_may_start(evening):
    ana, bo, boss = evening.ana, evening.bo, evening.person("Boss", manage_guild=True)
    table = await finish(ana, "tonk")
    await bo.slash("tonk daily")
    await bo.use(bo.hand, f"share:{table.id}")
    assert "did not play" in bo.told
    await boss.slash("cards settings")
    games = evening.guild.create_text_channel("games")
    await boss.use(boss.private[-1], "settings:channels", [str(games.id)])
    await ana.press("Share")
    assert "games start in" in ana.told
    assert evening.public == []


async def test_an_unfinished_attempt_ends_with_the_day(evening, game):
    ana = evening.ana
    await ana.slash(f"{game} daily")
    table, hand = attempt_of(ana, game), ana.hand
    await wait_until(evening, 0.05)
    assert len(evening.app.tables) == 0
    await ana.use(hand, *next(iter(hand.moves.values())))
    assert "Not finished" in ana.told
    await ana.press("Play")
    assert attempt_of(ana, game).secret != table.secret


async def test_the_boards_of_today_and_of_the_month_and_stats(evening):
    ana, bo, cira = evening.people[:3]
    await cira.slash("tunge daily")
    await finish(bo, "tunge", "easy")
    await finish(ana, "tunge")
    await ana.press("Results")
    first, second, third = ana.told.splitlines()[-3:]
    assert first.startswith("🥇 __Ana__")
    assert first.endswith("🟨🟨🟨")
    assert second.startswith("🥈 Bo")
    assert third.endswith("Cira · not finished")
    await ana.choose("Day or month", "This month")
    assert "🥇 __Ana__ **2** · 0\n🥈 Bo **1** · +" in ana.told
    assert "Cira" not in ana.told
    await bo.slash("tunge leaderboard", board="daily")
    assert "🥇 Ana" in evening.public[-1].text
    await bo.slash("tunge stats", member=ana.actor)
    assert "Days in a row: 1 now, 1 at best" in bo.told
    await bo.slash("tunge leaderboard")
    assert "Nobody is here yet" in evening.public[-1].text


async def test_after_the_day_anyone_steps_through_the_winners_play_and_gets_its_record(
    evening, game, tmp_path, capsys
):
    dan, table = evening.dan, await finish(evening.ana, game)
    await wait_until(evening, 1)
    await dan.slash(f"{game} leaderboard", board="daily")
    await dan.choose("Day or month", "Yesterday")
    board = dan.private[-1]
    await dan.press("Record", on=board)
    (record,) = dan.private[-1].files.values()
    assert json.loads(record)["shuffle"]["secret"] == table.secret.hex()
    (path := tmp_path / "record.json").write_bytes(record)
    assert main(["replay", str(path)]) == 0
    assert "Ana" in capsys.readouterr().out
    await dan.press("Winner's play", on=board)
    await dan.press("▶")
    assert "move 1" in dan.private[0].text
    await dan.use(dan.private[-1], f"shuffle:{table.id}")
    assert table.secret.hex() in dan.told


@pytest.mark.parametrize("period", ["-1", "1e3", "2026-03", "9" * 30, "٣"])
async def test_a_board_that_does_not_exist_is_refused(evening, period):
    ana = evening.ana
    await ana.slash("tonk leaderboard", board="daily")
    async with evening.refusing(ana, "no longer works"):
        await ana.use(evening.public[-1], f"dailyboard:tonk:{period}")


async def test_the_front_door_deals_and_par_is_the_hard_computers(tmp_path, errors):
    with seeded_tables(7, "1"):
        async with an_evening(str(tmp_path / "tunge.sqlite3")) as evening:
            ana = evening.ana
            await ana.slash("cards help")
            await ana.use(ana.private[-1], "daily:tonk")
            table = attempt_of(ana, "tonk")
            await evening.apply(table.id, to_the_end)
            ((stored,),) = await evening.rows("SELECT par FROM daily_deals")
            assert tuple(json.loads(stored)) == computer.par(lobby.first_deal(table), 0)
            await ana.press("Review")
            assert f"the hard computer scores **{minus(sum(json.loads(stored)))}**" in ana.told


async def test_giving_up_names_which_of_two_private_matches(evening, game):
    for command, named in (("solo", "solo"), ("daily", "daily deal")):
        await evening.ana.slash(f"{game} {command}")
        await evening.ana.slash(f"{game} leave")
        assert f"{game.title()} · {named}" in evening.ana.told
