"""Leaderboards, ratings and stats."""

import re
from unittest.mock import patch

import pytest

from bot.tables.view import DAY
from engine.games import GAMES
from tests.engine.tunge.table import position

CHANGE = "Order"


def listed(message):
    return re.findall(r"^(?:[🥇🥈🥉]|`\s?\d+`) _*(.+?)_* · ", message.text, re.MULTILINE)


def chosen(message):
    """What each of its menus shows."""
    options = (option for select in message.selects.values() for option in select["options"])
    return [option["label"] for option in options if option.get("default")]


async def board(person, game, **options):
    await person.slash(f"{game} leaderboard", **options)
    return person.evening.public[-1]


async def test_an_empty_board_says_how_to_get_on_it(evening, game):
    assert f"/{game} start" in (await board(evening.ana, game)).text
    assert "level:hard" in (await board(evening.ana, game, board="hard")).text


async def test_the_board_ranks_by_wins_and_each_game_has_its_own(evening, game):
    ana, bo, cira, _dan = evening.people
    for people in ([bo, ana], [bo, cira], [cira, ana]):
        await evening.finish(game, people)
    shown = await board(ana, game)
    assert listed(shown) == ["Bo", "Cira", "Ana"]
    assert "🥇 Bo · **2** · 0" in shown.text
    for other in set(GAMES) - {game}:
        assert listed(await board(ana, other)) == []


async def test_a_rating_is_shown_after_each_match_and_is_provisional_for_five(evening):
    for number in range(1, 7):
        await evening.finish("tonk")
        winner, loser = re.findall(r"rating \d+(\??) \(([+−])\d+\)", evening.table.text)
        mark = "?" if number <= 5 else ""
        assert (winner, loser) == ((mark, "+"), (mark, "−"))


async def test_equal_totals_share_the_win(evening):
    ana, bo = await evening.sit("tunge", deals=1)
    await evening.rig(ana, turn=0, hands=position(["K", "Q"]).hands, stock=())
    await ana.press("Pass")
    await bo.press("Pass")
    assert "Ana and Bo win the match" in evening.table.text
    assert await evening.results() == [("Ana", 1), ("Bo", 1)]


@pytest.mark.parametrize(("hinted", "wins"), [(False, "**1**"), (True, "**0**")])
async def test_a_win_against_the_computer_counts_only_without_a_hint(evening, hinted, wins):
    (ana,) = await evening.sit("tunge", 1, computers=1, deals=1, level="easy")
    await evening.rig(ana, hands=position(["2 3", "K"]).hands)
    if hinted:
        await ana.press("Hint")
    await ana.press("2-3")
    assert wins in (await board(ana, "tunge", board="easy")).text
    assert listed(await board(ana, "tunge", board="normal")) == []


async def test_the_board_against_computers_shows_only_while_the_main_one_is_empty(evening, game):
    (cira,) = await evening.sit(game, [evening.cira], computers=1)
    await cira.tap_a_move()
    await cira.give_up(f"{game} leave")
    assert listed(await board(cira, game)) == ["Cira"]
    await evening.finish(game)
    assert listed(await board(cira, game)) == ["Ana", "Bo"]


async def test_the_callers_own_row_is_on_every_page(evening):
    ana, bo, cira, dan = evening.people
    for people in ([ana, bo], [ana, cira], [bo, dan], [ana, dan]):
        await evening.finish("tunge", people)
    with patch("db.leaderboards.PAGE", 2):
        assert listed(await board(dan, "tunge")) == ["Ana", "Bo", "Dan"]
        await dan.press("▶")
        assert listed(evening.public[-1]) == ["Cira", "Dan"]


async def test_someone_elses_board_is_not_turned_under_them(evening, game):
    await evening.finish(game)
    shown = await board(evening.ana, game)
    await evening.bo.choose(CHANGE, "By rating", on=shown)
    assert evening.public[-1].text == shown.text
    assert chosen(evening.bo.private[-1]) == ["By rating", "All time", "With people"]
    await evening.ana.choose(CHANGE, "By rating", on=shown)
    await evening.ana.choose("Period", "This month")
    assert chosen(evening.public[-1]) == ["By rating", "This month", "With people"]
    assert "**Rating** · Total score\n🥇 __Ana__ · **1053?** · 0" in evening.public[-1].text


async def test_the_released_menu_of_all_three_choices_still_works(evening):
    await evening.finish("tonk")
    shown = await board(evening.ana, "tonk")
    await evening.ana.use(shown, "board:tonk:people:all:wins:0:change", ["last"])
    assert chosen(evening.public[-1]) == ["By wins", "Last month", "With people"]


async def test_namesakes_are_told_apart_even_when_their_names_are_cut_short(evening):
    await evening.finish("tonk", [evening.person("Milica " * 4) for _ in range(2)])
    first, second = listed(await board(evening.ana, "tonk"))
    assert first.endswith("…")
    assert second.endswith("… (2)")


async def test_only_tonk_sorts_by_cumulative_score(evening):
    assert "By total score" in (await board(evening.ana, "tonk")).options(CHANGE)
    assert "By total score" not in (await board(evening.ana, "tunge")).options(CHANGE)


async def test_this_months_board_becomes_last_months(evening):
    ana = evening.ana
    await evening.finish("tunge")
    assert listed(await board(ana, "tunge", period="month")) == ["Ana", "Bo"]
    assert listed(await board(ana, "tunge", period="last")) == []
    await evening.wait((32 - evening.env.now().day) * DAY)
    assert listed(await board(ana, "tunge", period="month")) == []
    assert listed(await board(ana, "tunge", period="last")) == ["Ana", "Bo"]


async def test_someone_who_left_the_server_is_listed_under_their_last_known_name(evening, game):
    await evening.finish(game)
    evening.env.backend.guilds[evening.guild.id].members[evening.bo.id].nick = "Bojan"
    await evening.finish(game)
    evening.guild.remove_member(evening.bo.actor)
    assert listed(await board(evening.ana, game)) == ["Ana", "Bojan"]


async def test_stats_show_streaks_the_head_to_head_and_a_chart(evening, game):
    ana, bo, cira, _dan = evening.people
    for people in ([ana, bo], [ana, bo], [bo, ana]):
        await evening.finish(game, people)
    await bo.slash(f"{game} stats", member=ana.actor)
    for words in ("Ana", "2 wins · 3 matches", "0 now, 2 at best", "ahead 2", "behind 1"):
        assert words in bo.told
    assert bo.private[-1].files
    await ana.slash(f"{game} stats", member=cira.actor)
    assert re.fullmatch(r"No finished match .* for \*\*Cira\*\*\.", ana.told)


async def test_stats_are_shared_to_the_channel_without_what_is_said_to_you(evening, game):
    await evening.finish(game)
    await evening.bo.slash(f"{game} stats", member=evening.ana.actor)
    stats = evening.bo.private[-1]
    await evening.bo.press("Share")
    assert "1 win · 1 match" in evening.public[-1].text
    assert "Against you" in stats.text
    assert "Against you" not in evening.public[-1].text
    await evening.ana.slash("cards privacy")
    await evening.ana.press("Erase me")
    await evening.ana.press("Erase in this server")
    async with evening.refusing(evening.bo, "no longer works"):
        await evening.bo.press("Share", on=stats)


async def test_an_empty_board_of_last_month_does_not_ask_for_a_match(evening, game):
    await evening.ana.slash(f"{game} leaderboard", period="last")
    assert "Nobody was on this board last month." in evening.public[-1].text
