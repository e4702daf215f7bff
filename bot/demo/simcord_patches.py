"""Changes to SimCord's private parts, for the demo and the tests. This is why it is pinned."""

import asyncio
import pickle
from collections.abc import Iterator, Mapping
from contextlib import ExitStack, contextmanager
from datetime import datetime
from itertools import count
from types import SimpleNamespace
from typing import Any
from unittest.mock import patch

import discord
import simcord
from simcord import _dpy_internals, _runtime, _settlement, actors, interactions
from simcord.backend import Backend

_IDLE_SECONDS = 0.001
_SOON_SECONDS = 0.05


@contextmanager
def adapted(*, frozen: bool, locales: Mapping[int, str] | None = None) -> Iterator[None]:
    """Make SimCord settle without waiting for the tables' clocks, and give it locales.

    When `frozen`, timers fire through `advance_time` alone. `locales` are by user or server id.
    """
    settle, base_payload = simcord.Env._settle_internal, interactions.base_payload
    commit_message = Backend.commit_message

    def soon(state: Any) -> float:
        for record in state.work.callbacks if frozen else ():
            if record.real_handle and (record.when or 0) > state.virtual_time + _SOON_SECONDS:
                record.real_handle.cancel()
        return asyncio.get_running_loop().time() + _SOON_SECONDS

    def callback_is_parked(state: Any, record: Any, deadline: float) -> bool:
        return _settlement._callback_is_parked(state, record, soon(state))

    def is_parked(state: Any, task: Any, deadline: float) -> bool:
        # The answer is slow to find, and changes nothing while a callback is about to run.
        if any(record.when is None for record in state.work.callbacks):
            return False
        return _settlement._is_parked(state, task, soon(state))

    async def settle_briskly(env: simcord.Env, **options: Any) -> None:
        options["idle"] = _IDLE_SECONDS
        await settle(env, **options)

    def localised(backend: Any, **details: Any) -> Any:
        record, payload = base_payload(backend, **details)
        for key, id in (("locale", details["user_id"]), ("guild_locale", details["guild_id"])):
            if locales and id in locales:
                payload[key] = locales[id]
        return record, payload

    def commit_in_private(backend: Any, message: Any, **options: Any) -> Any:
        """In Discord, an ephemeral message is never its channel's last message."""
        channel = backend.get_channel(message.channel_id)
        last = channel.last_message_id
        committed = commit_message(backend, message, **options)
        if message.flags & discord.MessageFlags.ephemeral.flag:
            channel.last_message_id = last
        return committed

    with ExitStack() as patches:
        patches.enter_context(patch.object(Backend, "commit_message", commit_in_private))
        patches.enter_context(patch("simcord.env._callback_is_parked", callback_is_parked))
        patches.enter_context(patch("simcord.env._is_parked", is_parked))
        patches.enter_context(patch.object(simcord.Env, "_settle_internal", settle_briskly))
        patches.enter_context(patch.object(interactions, "base_payload", localised))
        patches.enter_context(patch.object(_dpy_internals, "_clock_monotonic", _monotonic))
        for module in ("components", "results", "preview._component_projection"):
            patches.enter_context(patch(f"simcord.{module}.deepcopy", _copy))
        for module in ("gateway", "http.router"):
            patches.enter_context(patch(f"simcord.{module}.copy", SimpleNamespace(deepcopy=_copy)))
        yield


def _copy(payload: Any) -> Any:
    """Several times as fast as `deepcopy`, which SimCord uses at each step of a message."""
    return pickle.loads(pickle.dumps(payload))


def _monotonic() -> float:
    """SimCord's clock, without the import that it makes at each reading."""
    env = _runtime._selected_env(driver=False)
    return float(env._virtual_time) if env else _dpy_internals.real_monotonic()


@contextmanager
def unannounced_threads() -> Iterator[None]:
    """Discord posts no "started a thread" for one that hangs from a recent message."""
    post = Backend.create_system_message

    def unless_a_thread(backend: Any, channel_id: int, kind: Any, *more: Any, **named: Any) -> Any:
        if kind == discord.MessageType.thread_created.value:
            return None
        return post(backend, channel_id, kind, *more, **named)

    with patch.object(Backend, "create_system_message", unless_a_thread):
        yield


async def use_control(actor: Any, message: Any, data: dict[str, Any]) -> Any:
    """A click or a choice, even on a control that the stored message no longer has."""
    return await actors._component_interaction(actor, message, data)


@contextmanager
def simultaneously() -> Iterator[None]:
    """Interactions made inside reach the bot before any is handled. Settle afterwards."""

    async def not_yet(env: simcord.Env, **options: Any) -> None:
        return None

    with patch.object(simcord.Env, "_settle_internal", not_yet):
        yield


@contextmanager
def as_the_bot(env: simcord.Env) -> Iterator[None]:
    """Code run inside has the bot's virtual clock and its way to the simulated Discord."""
    with env.time_context(), env._bot_scope():
        yield


def set_clock(env: simcord.Env, moment: datetime) -> None:
    """Ids follow the clock, so a world that starts later repeats none that are stored."""
    env.backend.clock._epoch = moment


@contextmanager
def numbering_from(env: simcord.Env, first: int) -> Iterator[None]:
    """Whatever is made inside gets the same ids in every run."""
    with patch.object(env.backend, "snowflake", count(first).__next__):
        yield


@contextmanager
def not_waiting_for(env: simcord.Env, owner: object, method: str) -> Iterator[None]:
    """SimCord shows nothing until the bot rests. During this slow method, it counts as resting."""
    slow = getattr(owner, method)
    with patch.object(owner, method, lambda *given: env.external_wait(slow(*given), reason=method)):
        yield
