"""Every screen, for whole matches of random play and for all that stands around them."""

from random import Random

from msgspec.structs import replace

from bot.screens import channel_lines, history, leaderboard, moderation, refusals, review, settings
from bot.screens.front_door import front_door
from bot.screens.games import SCREENS
from bot.screens.hand import Aside, hand_screen
from bot.screens.lesson import landing_screen, task_screen
from bot.screens.parts import screen
from bot.screens.rules import rules_screen, shuffle_screen
from bot.screens.stats import stats_screen
from bot.screens.table import reminder, table_screen
from bot.tables import ending, lobby, play, seats
from bot.tables.archive import PastMatch
from bot.tables.refusals import No, Refusal
from bot.tables.table import Table
from db.history import HeadToHead, Stats
from db.leaderboards import PAGE, Board, BoardLine, Page
from db.moderation import FreshStart, ScoredMatch
from db.standings import Standing
from db.values import Maker, Options, Player, Preferences, RatingChange, Seat, ServerSettings
from engine.games import GAMES
from engine.judge import best_line
from engine.review import retry, second_guess
from tests.daily.screens import daily_screens

ID = 2**63 - 1


def every_screen(game, name, matches=3):
    """Four people, all called `name`, under every house rule."""
    rules = {rule.name: rule.values[-1] for rule in GAMES[game].house_rules}
    people = tuple(Seat(Player(seat + 1, seat + 1, name)) for seat in range(4))
    for seed in range(matches):
        rng = Random(seed)
        table = Table(
            id=ID,
            server_id=ID,
            channel_id=ID,
            game_name=game,
            secret=rng.randbytes(32),
            opened_at=0,
            options=Options(2, rules, hints=True),
            language="en",
            seats=people,
        )
        yield from _a_match(lobby.opened(table, 0), rng)
    yield from _around(table, name)
    yield from _moderation(game, name)


def _a_match(table, rng):
    yield from (
        table_screen(table.view()),
        hand_screen(table.view(0), Aside(options=True)),
        hand_screen(table.view(1), Aside()),
        shuffle_screen(table.view()),
    )
    table, choices = lobby.start(table, 0, 1, str(ID)), []
    while not table.ending:
        yield from _a_position(table, rng)
        if table.turn is None:
            table = play.next_deal(table, 0)
            continue
        view = table.seen_by(table.turn)
        move = rng.choice(view.legal())
        choices.append((table.match, move))
        table = play.moved(table, 0, move, rng.choice(list(Maker)))
    table = replace(table, ratings={seat + 1: RatingChange(1000, 1100, 1) for seat in range(4)})
    past = PastMatch(table, table.unsaved)
    yield from (
        table_screen(table.view()),
        hand_screen(table.view(0), Aside(options=True)),
        shuffle_screen(table.view()),
        history.record_screen(table.view(), b"{}"),
    )
    listing = history.Listing(ID, 1_000_000)
    yield from (
        history.step_screen(past.step(step), listing) for step in (0, len(choices) // 2, ID)
    )
    tables = [replace(table, id=ID - number).view() for number in range(history.PAGE)]
    yield history.history_screen(table.game_name, listing, tables, True, "Ana")
    yield history.shared_screen(table.view())
    yield from _a_review(table.view(0), choices)
    yield from daily_screens(table, table.seats[0].player.name)


def _a_review(table, choices):
    """Of the fullest positions."""
    choices.sort(key=lambda choice: -len(choice[0].deal.hands[choice[0].deal.turn]))
    faults = [second_guess(match, move, 9999, won=True) for match, move in choices[:12]]
    for shown in (list(filter(None, faults)), []):
        found = review.Reviewed(range(2, 3), 99, shown, (1, 2), (0, 9999))
        yield review.review_screen(table, found, 0)
    at, (match, move) = review.TryAgain(ID, 2, 99999), choices[0]
    view = match.deal.view(match.deal.turn)
    yield from (review.retry_screen(table, at, view, chosen) for chosen in (None, view.hand[:2]))
    yield from (review.working_screen(), review.retried_screen(table, at, retry(match, move)))


def _a_position(table, rng):
    seat = table.turn or 0
    view = table.seen_by(seat)
    chosen = tuple(rng.sample(view.hand, min(len(view.hand), 2)))
    hint = (
        None if table.turn is None else best_line(table.game, view, first=rng.choice(view.legal()))
    )
    warning = refusals.lacking(["view_channel", "send_messages_in_threads", "attach_files"])
    crowded = ending.vote(table.with_seat(seat, misses=1), 0, seat + 1, wants_end=True)
    yield table_screen(crowded.view())
    yield hand_screen(crowded.view(seat), Aside(table.number, chosen, hint, warning))
    if rng.random() < 0.1:
        yield hand_screen(table.view(seat), Aside())
        deserted = table
        for user_id in (2, 3, 4):
            deserted = seats.leave(deserted, 0, user_id)
        yield table_screen(deserted.view())
        yield from (hand_screen(deserted.view(each), Aside()) for each in (0, 1))
        yield table_screen(ending.take_win(deserted, 0, 1).view())


def _around(table, name):
    game = table.game
    standing = Standing(9999, 999, 99999, -99999, -1, 1, 2, 1, feats=dict.fromkeys(game.feats, 9))
    lines = [
        BoardLine(rank, Player(rank, rank, name), standing) for rank in range(9990, 9991 + PAGE)
    ]
    for board in leaderboard.BOARDS:
        for page in (Page(998, 1000, lines[:PAGE], lines[-1]), Page(0, 1, [], None)):
            for period in leaderboard.PERIODS:
                yield leaderboard.leaderboard_screen(Board(ID, game.name, board), period, page)
    stats = Stats(standing, standing, (1000, 1100), HeadToHead(1, 2, 3))
    yield from (stats_screen(game.name, name, each) for each in (stats, None))
    yield from (rules_screen(game, table.options, ID, more=more) for more in (False, True))
    steps = SCREENS[game.name].lesson()
    for number, step in enumerate(steps):
        yield task_screen(game.name, number, mistake=step.correction)
        yield landing_screen(game.name, number, next(filter(step.is_right, step.deal.legal())))
    yield from (screen(refusals.of_table(Refusal(reason, 4), game.name)) for reason in No)
    yield from (
        front_door(),
        reminder(table.view(), ID),
        channel_lines.joining_line(table.view(), ID),
        settings.defaults_screen(game, table.options),
    )
    yield from (settings.privacy_screen(), settings.erasure_screen())
    for no_thread in channel_lines.NoThread:
        busy = ServerSettings(channels=tuple(range(ID - 25, ID)), threads=True)
        yield settings.settings_screen(busy, no_thread)
    yield settings.preferences_screen(Preferences())


def _moderation(game, name):
    fresh = FreshStart(ID, 0)
    scored = [ScoredMatch(ID - n, game, 0, n % 2 == 1, (name,) * 4) for n in range(25)]
    yield moderation.moderation_screen(
        moderation.Decisions(
            counted=scored,
            voided=scored,
            barred=[ID, None] * 99,
            fresh_start=fresh,
            recounting=True,
        )
    )
    yield from map(moderation.void_question, scored[:2])
    yield from (moderation.bar_question(ID, barred) for barred in (False, True))
    yield from map(moderation.fresh_start_question, (None, fresh))
