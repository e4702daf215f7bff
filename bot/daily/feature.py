"""Builds the daily deal's parts, and plugs them in."""

from bot.actions.standings import Standings
from bot.daily import posts
from bot.daily.actions import DailyBoards, DailyPlay, DailySetup
from bot.daily.attempts import Attempts
from bot.daily.deals import Deals, Par
from bot.daily.posts import DailyPosts
from bot.daily.screens.result import result_parts
from bot.delivery.delivery import Delivery
from bot.scheduler import Scheduler
from bot.screens import result
from bot.tables.kinds import DAILY
from bot.tables.profiles import Profiles
from bot.tables.service import Tables
from db.database import Database


def daily_deal(
    database: Database,
    tables: Tables,
    profiles: Profiles,
    scheduler: Scheduler,
    delivery: Delivery,
    standings: Standings,
    par: Par,
) -> list[object]:
    """Gives the features whose methods handle the daily deal's controls."""
    attempts = Attempts(database, tables, scheduler, Deals(database, par))
    boards = DailyBoards(database, tables.now)
    scheduler.register(
        posts.JOB, DailyPosts(database, delivery, tables.now).post, at_once=posts.AT_ONCE
    )
    result.BY_KIND[DAILY.name] = result_parts
    standings.more_stats.append(boards.stats)
    return [
        DailyPlay(attempts, tables, profiles),
        boards,
        DailySetup(database, profiles, scheduler, tables.now),
    ]
