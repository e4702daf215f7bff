"""The HTTP side: each request is read, meets its faults, is applied and is counted."""

import asyncio
import time
import traceback
from functools import partial

import msgspec
from aiohttp import web

from tests.loopback.errors import Refusal
from tests.loopback.places import APPLICATION_ID, BOT_USER, TOKEN, user_payload
from tests.loopback.traffic import INTERACTION_KINDS, Request

API = "/api/v10"
APPLICATION = {
    "id": str(APPLICATION_ID),
    "name": "Tunge",
    "description": "",
    "icon": None,
    "bot_public": True,
    "bot_require_code_grant": False,
    "owner": user_payload(1, "Owner"),
    "verify_key": "0" * 64,
    "flags": 0,
}


class Rest:
    def __init__(self, server):
        self._server = server

    def routes(self):
        commands, tokens, chat = self._server.commands, self._server.tokens, self._server.chat
        registry = f"/applications/{APPLICATION_ID}/commands"
        webhook = f"/webhooks/{APPLICATION_ID}/{{token}}"
        messages = r"/channels/{channel:\d+}/messages"
        table = [
            ("user", "GET", "/users/@me", lambda _: BOT_USER),
            ("application", "GET", "/oauth2/applications/@me", lambda _: APPLICATION),
            ("application", "GET", "/applications/@me", lambda _: APPLICATION),
            ("gateway", "GET", "/gateway/bot", self._gateway),
            ("get_commands", "GET", registry, commands.read),
            ("put_commands", "PUT", registry, commands.overwrite),
            ("callback", "POST", "/interactions/{interaction}/{token}/callback", tokens.answer),
            ("follow_up", "POST", webhook, tokens.follow_up),
            ("token_read", "GET", webhook + "/messages/{message}", tokens.read),
            ("token_edit", "PATCH", webhook + "/messages/{message}", tokens.edit),
            ("token_delete", "DELETE", webhook + "/messages/{message}", tokens.delete),
            ("channel_create", "POST", messages, chat.create_in_channel),
            ("channel_edit", "PATCH", messages + "/{message}", chat.edit_in_channel),
            ("channel_delete", "DELETE", messages + "/{message}", chat.delete_in_channel),
        ]
        known = [
            web.route(method, API + path, partial(self._serve, kind, apply))
            for kind, method, path, apply in table
        ]
        return [*known, web.route("*", "/{path:.*}", self._unknown)]

    def _gateway(self, _):
        limit = {"total": 1000, "remaining": 1000, "reset_after": 0, "max_concurrency": 1}
        server = self._server
        return {"url": server.gateway_url(), "shards": server.shards, "session_start_limit": limit}

    async def _unknown(self, http):
        self._server.violation(f"no such route: {http.method} {http.path}")
        return _response("unknown", 404, {"code": 0, "message": "404: Not Found"})

    async def _serve(self, kind, apply, http):
        server = self._server
        try:
            raw = await http.read()
        except (ConnectionError, web.RequestPayloadError):
            return web.Response(status=400)  # the bot died while sending
        request = Request(kind, dict(http.match_info), dict(http.query))
        try:
            request.status, body = await self._handle(request, apply, http.headers, raw)
        except Refusal as refusal:
            request.status, request.code, body = refusal.status, refusal.code, refusal.body
            if refusal.violation:
                server.violation(f"{kind}: {refusal.violation}")
        except Exception:
            refusal = Refusal(50035, "malformed request")
            request.status, request.code, body = refusal.status, refusal.code, refusal.body
            server.violation(f"{kind}: malformed request\n{traceback.format_exc()}")
        server.traffic.count(request)
        server.tell(server.on_request, request)
        return _response(kind, request.status, body)

    async def _handle(self, request, apply, headers, raw):
        faults = self._server.faults
        if request.kind not in INTERACTION_KINDS and headers.get("Authorization") != f"Bot {TOKEN}":
            raise Refusal(0)
        request.read(headers.get("Content-Type", ""), raw)
        token = self._server.tokens.get(request.params.get("token"))
        if token:
            request.channel_id, request.person_id = token.channel_id, token.person_id
        elif "channel" in request.params:
            request.channel_id = int(request.params["channel"])
        plan = faults.plan(request)
        if token and request.kind == "callback" and any(plan):
            token.excused = True
        if plan.delay:
            await asyncio.sleep(plan.delay)
        if plan.code:
            raise Refusal(plan.code)
        if plan.before == 429:
            body = {"message": "You are being rate limited.", "retry_after": faults.retry_after}
            return 429, body | {"global": False}
        if not plan.before:
            body, request.applied = apply(request), True
        if status := plan.before or plan.after:
            return status, {"code": 0, "message": f"{status}: Server Error"}
        return (204 if body is None else 200), body


def _response(kind, status, body):
    headers = {"Via": "1.1 google"}
    if status < 500:
        headers |= {
            "X-RateLimit-Bucket": kind,
            "X-RateLimit-Limit": "50",
            "X-RateLimit-Remaining": "0" if status == 429 else "49",
            "X-RateLimit-Reset": f"{time.time() + 1:.3f}",
            "X-RateLimit-Reset-After": "1",
        }
    if status == 429:
        headers |= {"Retry-After": str(int(body["retry_after"]) + 1), "X-RateLimit-Scope": "user"}
    if body is None:
        return web.Response(status=status, headers=headers)
    headers["Content-Type"] = "application/json"
    return web.Response(status=status, headers=headers, body=msgspec.json.encode(body))
