"""Builds the parts of game nights, and plugs them in."""

from bot.actions.standings import Standings
from bot.delivery.delivery import Delivery
from bot.night import screens
from bot.night.actions import NightActions
from bot.night.messages import NightMessages
from bot.night.service import Nights
from bot.scheduler import Scheduler
from bot.screens import result
from bot.screens.parts import Part
from bot.tables.kinds import NIGHT
from bot.tables.profiles import Profiles
from bot.tables.service import Tables
from db import nights
from db.database import Database, Session
from db.postings import Shards
from db.values import Player


class GameNights:
    """The parts of game nights. `App` loads `nights`, and routes requests to `actions`."""

    def __init__(
        self,
        database: Database,
        shards: Shards,
        tables: Tables,
        profiles: Profiles,
        scheduler: Scheduler,
        delivery: Delivery,
        standings: Standings,
    ) -> None:
        self.nights = Nights(database, tables, scheduler, shards)
        self.messages = NightMessages(self.nights, tables, delivery, scheduler)
        self.actions = NightActions(self.nights, self.messages, tables, profiles)
        result.BY_KIND[NIGHT.name] = screens.table_result
        standings.more_stats.append(_stats)


async def _stats(session: Session, server_id: int, game: str, player: Player) -> list[Part]:
    return [screens.nights_won(await nights.won(session, player.id, game))]
