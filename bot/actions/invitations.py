"""Challenges: inviting people to a table, mentioning them once, and their answers."""

from collections.abc import Sequence
from functools import partial

from msgspec import Struct
from msgspec.structs import replace

from bot.actions.caller import Caller
from bot.actions.routing import handles
from bot.delivery.delivery import Delivery
from bot.delivery.pacer import Priority
from bot.language import _
from bot.scheduler import Scheduler
from bot.screens.invitation import Accept, Decline, invitation
from bot.screens.look import Look, looking
from bot.screens.parts import Screen
from bot.tables import guests
from bot.tables.profiles import Profiles
from bot.tables.refusals import No, Refusal
from bot.tables.service import Tables
from bot.tables.spec import TableSpec
from bot.tables.table import Table
from bot.tables.view import DAY
from db import moderation, players
from db.database import Session
from db.guests import unaccepted_mentions
from db.jobs import Job
from db.values import Guest, Player
from engine.game import most_players
from engine.games import GAMES

MENTION_JOB = "invite"
MENTIONS_IN_VAIN = 2
"""A guest is no longer mentioned for a host once this many of that host's invitations have gone
unaccepted in a day."""


class Member(Struct, frozen=True):
    """Someone in the server whom a host names."""

    user_id: int
    name: str
    is_bot: bool = False


class Invitations:
    """Opens tables with seats held for guests, and takes the guests' answers."""

    def __init__(
        self, tables: Tables, profiles: Profiles, scheduler: Scheduler, delivery: Delivery
    ) -> None:
        self._tables = tables
        self._profiles = profiles
        self._scheduler = scheduler
        self._delivery = delivery
        scheduler.register(MENTION_JOB, self._mention, at_once=50)

    async def open(self, spec: TableSpec, invited: Sequence[Member]) -> Table:
        """Open a public table. Its invitations, and the job of mentioning them, commit with it."""
        members, host = {member.user_id: member for member in invited}, spec.seats[0].player
        assert host
        _check(spec, host, list(members.values()))
        async with self._tables.opening(spec.channel_id) as session:
            held = [await self._guest(session, spec, host, member) for member in members.values()]
            table = await self._tables.open_in(session, replace(spec, guests=tuple(held)))
            if any(guest.mentioned_by for guest in held):
                job = Job(
                    server_id=table.server_id,
                    name=MENTION_JOB,
                    subject=str(table.id),
                    due_at=table.opened_at,
                )
                await self._scheduler.schedule(session, job)
        return table

    @handles(Accept)
    async def accept(self, caller: Caller, control: Accept) -> None:
        table = await caller.open_table(self._tables, control.table_id)
        await caller.show_hand(await caller.join(self._tables, self._profiles, table), anew=True)

    @handles(Decline)
    async def decline(self, caller: Caller, control: Decline) -> None:
        table = await caller.open_table(self._tables, control.table_id)
        await self._tables.apply(table.id, partial(guests.decline, user_id=caller.user_id))
        await caller.tell(_("You have declined. `/cards preferences` can stop such mentions."))

    async def _guest(
        self, session: Session, spec: TableSpec, host: Player, member: Member
    ) -> Guest:
        player = await players.enrol(
            session, spec.server_id, member.user_id, member.name, self._tables.new_id()
        )
        since = self._tables.now() - DAY
        in_vain = await unaccepted_mentions(session, host.user_id or 0, member.user_id, since)
        may_mention = (
            in_vain < MENTIONS_IN_VAIN
            and (await players.preferences(session, member.user_id)).invitations
            and not await moderation.barred(session, spec.server_id, {member.user_id})
        )
        return Guest(player, mentioned_by=host.id if may_mention else None)

    async def _mention(self, job: Job) -> None:
        def render() -> Screen | None:
            if table_id not in self._tables:
                return None
            table = self._tables.get(table_id)
            with looking(Look(table.language)):
                return invitation(table.view())

        if (table_id := int(job.subject)) in self._tables:
            channel_id, key = self._tables.get(table_id).channel_id, f"invitation {table_id}"
            await self._delivery.notify(key, job.server_id, channel_id, render, Priority.MENTION)


def _check(spec: TableSpec, host: Player, members: Sequence[Member]) -> None:
    most = most_players(GAMES[spec.game_name], spec.options.rules)
    if any(member.user_id == host.user_id for member in members):
        raise Refusal(No.INVITED_SELF)
    if any(member.is_bot for member in members):
        raise Refusal(No.INVITED_BOT)
    if members and len(spec.seats) + len(members) > most:
        raise Refusal(No.TOO_MANY_INVITED, most)
