import random

from db import leaderboards, players
from db.leaderboards import Board, Order
from db.standings import PEOPLE
from tests.db.club import ELSEWHERE, HOME, moment


async def test_each_order_ranks_by_its_own_figure(club):
    ana, bo, cira, dan = await club.people("Ana Bo Cira Dan")
    for _ in range(3):
        await club.score({ana: (1, 1), dan: (2, -1)}, rated=False)
    await club.score({bo: (1, 8, 8, 8)}, rated=False)
    await club.score({dan: (1, 0), cira: (2, 10)})

    async def names(order):
        return " ".join(name for _, name in await club.ranking(order=order))

    assert await names(Order.WINS) == "Ana Bo Dan Cira"
    assert await names(Order.RATING) == "Dan Cira Ana Bo"
    assert await names(Order.AVERAGE) == "Cira Bo Ana Dan"
    assert await names(Order.SCORE) == "Bo Cira Ana Dan"


async def test_by_rating_and_by_average_newcomers_come_after_the_settled(club):
    ana, bo, cira, dan = await club.people("Ana Bo Cira Dan")
    for _ in range(6):
        await club.score({ana: (1, 1), bo: (2, -1)})
    for _ in range(5):
        await club.score({cira: (1, 9), dan: (2, -9)})
    for order in (Order.RATING, Order.AVERAGE):
        assert await club.ranking(order=order) == [(1, "Ana"), (2, "Bo"), (3, "Cira"), (4, "Dan")]


async def test_in_tunge_the_lower_average_is_the_better(club):
    ana, bo, cira = await club.people("Ana Bo Cira")
    await club.score({bo: (1, 0), cira: (2, 7), ana: (3, 30)}, game="tunge")
    for order in (Order.WINS, Order.AVERAGE):
        assert await club.ranking(game="tunge", order=order) == [(1, "Bo"), (2, "Cira"), (3, "Ana")]


async def test_someone_who_never_finished_a_deal_has_the_worst_average(club):
    ana, bo = await club.people("Ana Bo")
    await club.score({ana: (1,)}, game="tunge", rated=False)
    await club.score({bo: (2, 90)}, game="tunge", rated=False)
    assert await club.ranking(game="tunge", order=Order.AVERAGE) == [(1, "Bo"), (2, "Ana")]


async def test_equal_rows_share_a_rank(club):
    ana, bo, cira = await club.people("Ana Bo Cira")
    await club.score({cira: (1, 5), bo: (1, 5), ana: (3, -10)})
    for order in Order:
        assert await club.ranking(order=order) == [(1, "Bo"), (1, "Cira"), (3, "Ana")]


async def test_pages_hold_everyone_once_and_a_tie_keeps_its_rank_across_them(club):
    scores = [9] * 8 + [5] * 14 + [1] * 3
    random.Random(1).shuffle(scores)
    people = {await club.person(f"P{n}"): score for n, score in enumerate(scores)}
    await club.score({player: (2, score, 0, 1) for player, score in people.items()}, rated=False)
    pages = [await club.page(number=number) for number in range(3)]
    lines = [line for page in pages for line in page.lines]
    assert [(page.number, page.pages, len(page.lines)) for page in pages] == [
        (0, 3, 10),
        (1, 3, 10),
        (2, 3, 5),
    ]
    assert [line.rank for line in lines] == [1] * 8 + [9] * 14 + [23] * 3
    assert [line.player for line in lines] == sorted(people, key=lambda each: -people[each])
    assert await club.ask(leaderboards.whole, Board(HOME, "tonk", PEOPLE)) == lines
    assert await club.page(number=2**64) == pages[-1]
    assert await club.page(number=-1) == pages[0]


async def test_the_callers_own_row_is_there_on_every_page_in_every_order(club):
    rng, people = random.Random(2), [await club.person(f"P{n}") for n in range(13)]
    for _ in range(15):
        winner, loser = rng.sample(people, 2)
        await club.score({winner: (1, rng.randrange(3), 1, 0), loser: (2, -1, 0, 0)})
    for order in Order:
        lines = await club.ask(leaderboards.whole, Board(HOME, "tonk", PEOPLE, order=order))
        assert len(lines) > leaderboards.PAGE
        for line in lines:
            for number in (0, 1):
                assert (await club.page(order=order, number=number, caller=line.player)).own == line
    assert (await club.page(caller=await club.person("Newcomer"))).own is None


async def test_a_match_counts_in_the_month_of_utc_in_which_it_ended(club):
    ana, bo = await club.people("Ana Bo")
    club.now = moment("2026-12-31 23:59:59")
    await club.score({ana: (1, 2), bo: (2, -2)})
    table = await club.start("tonk", [ana, bo])
    await club.score({ana: (1, 2), bo: (2, -2)})
    club.now += 1
    await club.finish(table)
    for period, played in {
        "2026-11": [],
        "2026-12": [2, 2],
        "2027-01": [1, 1],
        "all": [3, 3],
    }.items():
        assert [line.standing.matches for line in (await club.page(period=period)).lines] == played


async def test_servers_games_and_boards_are_never_mixed(club):
    ana, bo, cira = await club.people("Ana Bo Cira")
    ana_elsewhere, dan = await club.people("Ana Dan", ELSEWHERE)
    await club.score({ana: (1, 2), bo: (2, -2)})
    await club.score({dan: (1, 2), ana_elsewhere: (2, -2)}, server=ELSEWHERE)
    await club.score({cira: (1, 0), bo: (2, 9)}, game="tunge")
    await club.score({cira: (1, 2)}, board="hard", rated=False)
    assert await club.ranking() == [(1, "Ana"), (2, "Bo")]
    assert await club.ranking(server=ELSEWHERE) == [(1, "Dan"), (2, "Ana")]
    assert await club.ranking(game="tunge") == [(1, "Cira"), (2, "Bo")]
    assert await club.ranking(name="hard") == [(1, "Cira")]
    assert await club.ranking(name="easy") == []
    assert (await club.page(caller=dan)).own is None
    assert (await club.page(server=ELSEWHERE, caller=ana)).own.standing.wins == 0


async def test_a_board_with_only_the_erased_is_empty(club):
    ana, board = await club.person("Ana"), Board(HOME, "tonk", "easy")
    await club.score({ana: (1, 2)}, board="easy", rated=False)
    assert not await club.ask(leaderboards.is_empty, board)
    await club.do(players.erase, ana.user_id, HOME)
    assert await club.ask(leaderboards.is_empty, board)
    assert await club.page(name="easy", caller=ana) == leaderboards.Page(0, 1, [], None)
