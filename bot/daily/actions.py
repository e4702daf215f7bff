"""What people do with the daily deal: play it, share it, look at its boards, and set it up."""

import re
from collections.abc import Callable

from msgspec.structs import replace

from bot.actions.caller import Caller
from bot.actions.routing import handles
from bot.daily import days, deals, posts
from bot.daily.attempts import Attempts
from bot.daily.scoring import DailyResult
from bot.daily.screens.boards import board_screen, months
from bot.daily.screens.result import Share, shared_screen, stats_lines
from bot.daily.screens.settings import CHANNEL_FIELD, HOUR_FIELD, settings_screen
from bot.language import ENGLISH
from bot.scheduler import Scheduler
from bot.screens import controls
from bot.screens.look import Look, looking
from bot.screens.parts import Part
from bot.tables.profiles import Profiles
from bot.tables.refusals import No, Refusal
from bot.tables.service import Tables
from db import daily_boards, jobs, players, servers
from db.daily_boards import Day, DayBoard
from db.database import Database, Session
from db.values import Player
from engine.games import GAMES

DAYS_OFFERED = 20


class DailyPlay:
    """The command `daily`, its Play buttons, and Share."""

    def __init__(self, attempts: Attempts, tables: Tables, profiles: Profiles) -> None:
        self._attempts = attempts
        self._tables = tables
        self._profiles = profiles

    @handles(controls.Daily)
    async def play(self, caller: Caller, control: controls.Daily) -> None:
        player = await caller.enrol(self._profiles)
        table = await self._attempts.of_today(
            caller.server_id, caller.channel_id, GAMES[control.game], player, caller.look.language
        )
        await caller.show_hand(table)

    @handles(Share)
    async def share(self, caller: Caller, control: Share) -> None:
        table = await caller.table(self._tables, control.table_id)
        result = table.epilogue
        if not table.holds(caller.user_id):
            raise Refusal(No.NOT_IN_MATCH)
        if not (isinstance(result, DailyResult) and result.scores):
            raise Refusal(No.UNKNOWN_CONTROL)
        under_the_post = caller.channel_id == caller.settings.daily.channel_id
        if not (under_the_post or await caller.may_open_here()):
            return
        with looking(Look(caller.public_language)):
            shown = shared_screen(table.game_name, caller.name, result)
        await caller.reply.send(shown, private=False)


class DailyBoards:
    """The boards of a day and of a month, and a person's streaks."""

    def __init__(self, database: Database, now: Callable[[], float]) -> None:
        self._database = database
        self._now = now

    @handles(controls.DailyBoard)
    async def board(self, caller: Caller, control: controls.DailyBoard) -> None:
        """A command shows the board to the channel. A click shows it to the one who clicked."""
        server_id, hour = caller.server_id, caller.settings.daily.hour
        async with self._database.reading() as session:
            today = await deals.today(session, server_id, hour, self._now())
            board = DayBoard(server_id, control.game, _period(control.period, today))
            middle = board.period if isinstance(board.period, int) else today.number
            near = await daily_boards.latest_days(
                session, server_id, DAYS_OFFERED, middle + DAYS_OFFERED // 2
            )
            reader = await players.find(session, server_id, caller.user_id)
            page = await daily_boards.page(session, board, control.page, reader.id if reader else 0)
            par = await daily_boards.par(session, board) if isinstance(board.period, int) else ()
        if caller.clicked:
            await caller.turn_to(board_screen(board, page, par, today, near))
            return
        with looking(Look(caller.public_language)):
            shown = board_screen(board, replace(page, own=None), par, today, near)
        await caller.reply.send(shown, private=False)

    async def stats(self, session: Session, server_id: int, game: str, who: Player) -> list[Part]:
        """The daily deal's lines in a person's statistics."""
        if not (played := await daily_boards.days_finished(session, who.id, game)):
            return []
        hour = (await servers.settings(session, server_id)).daily.hour
        today = await deals.today(session, server_id, hour, self._now())
        live, longest = days.live_streak(played, today.number), days.longest_streak(played)
        return stats_lines(len(played), live, longest)


class DailySetup:
    """The daily deal's page in a server's settings."""

    def __init__(
        self, database: Database, profiles: Profiles, scheduler: Scheduler, now: Callable[[], float]
    ) -> None:
        self._database = database
        self._profiles = profiles
        self._scheduler = scheduler
        self._now = now

    @handles(controls.DailySettings)
    async def settings(self, caller: Caller, control: controls.DailySettings) -> None:
        caller.check_manages_server()
        server_id, now = caller.server_id, self._now()
        if control.field == HOUR_FIELD:
            hour = _chosen_number(caller, below=24)
            await self._keep_today(server_id, caller.settings.daily.hour, hour, now)
            await self._change(caller, hour=hour)
        elif control.field == CHANNEL_FIELD:
            channel_id = _chosen_number(caller, below=2**63) if caller.chosen else None
            language = caller.server_language or ENGLISH
            await self._change(caller, channel_id=channel_id, language=language)
        schedule = caller.settings.daily
        async with self._database.transaction() as session:
            today = await deals.today(session, server_id, schedule.hour, now)
            if control.field:
                await jobs.drop_later(session, server_id, posts.JOB, now)
                if schedule.channel_id:
                    await self._scheduler.schedule(session, posts.next_post(server_id, today))
        await caller.turn_to(settings_screen(schedule, today, now))

    async def _keep_today(self, server_id: int, old_hour: int, new_hour: int, now: float) -> None:
        """Begin the present day, if the new hour would make it another day to a streak."""
        async with self._database.transaction() as session:
            if latest := await daily_boards.latest_day(session, server_id):
                before, after = (days.day_at(now, hour, latest) for hour in (old_hour, new_hour))
                if before.number != after.number:
                    await deals.begin_day(session, server_id, now)

    async def _change(self, caller: Caller, **changes: object) -> None:
        caller.settings = await self._profiles.configure(
            caller.server_id, lambda old: replace(old, daily=replace(old.daily, **changes))
        )


def _chosen_number(caller: Caller, *, below: int) -> int:
    value = caller.chosen[0] if caller.chosen else ""
    if not re.fullmatch("[0-9]{1,19}", value) or int(value) >= below:
        raise Refusal(No.UNKNOWN_CONTROL)
    return int(value)


def _period(asked: str, today: Day) -> int | str:
    """The day's number or the month that a control names."""
    if not asked:
        return today.number
    if re.fullmatch("[0-9]{1,9}", asked):
        return min(int(asked), today.number)
    if month := months(today).get(asked):
        return month
    raise Refusal(No.UNKNOWN_CONTROL)
