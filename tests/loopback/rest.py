"""The HTTP side: each request is read, meets its faults, is applied and is counted."""

import asyncio
import time
import traceback
from functools import partial

import msgspec
from aiohttp import web

from tests.loopback.errors import Overtaken, Refusal
from tests.loopback.faults import SILENCE
from tests.loopback.limits import Limited
from tests.loopback.places import APPLICATION_ID, BOT_USER, TOKEN, made_at
from tests.loopback.threads import Threads
from tests.loopback.traffic import INTERACTION_KINDS, Request

API = "/api/v10"
UNANSWERED = 599
"""The status under which a request that met silence is counted."""
BANNED = b"<html><title>Access denied</title><body>error code: 1015</body></html>"


class Rest:
    def __init__(self, server):
        self._server = server

    def routes(self):
        commands, tokens, chat = self._server.commands, self._server.tokens, self._server.chat
        registry = f"/applications/{APPLICATION_ID}/commands"
        webhook = f"/webhooks/{APPLICATION_ID}/{{token}}"
        channel, threads = r"/channels/{channel:\d+}", Threads(self._server)
        messages = channel + "/messages"
        table = [
            ("user", "GET", "/users/@me", lambda _: BOT_USER),
            ("application", "GET", "/oauth2/applications/@me", self._application),
            ("application", "GET", "/applications/@me", self._application),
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
            ("channel_read", "GET", channel, threads.read),
            ("thread_create", "POST", channel + "/threads", threads.create),
            ("thread_create", "POST", messages + "/{message}/threads", threads.create),
            ("thread_edit", "PATCH", channel, threads.edit),
            ("thread_join", "PUT", channel + "/thread-members/{member}", threads.add_member),
            ("thread_delete", "DELETE", channel, threads.delete),
        ]
        known = [
            web.route(method, API + path, partial(self._serve, kind, apply))
            for kind, method, path, apply in table
        ]
        return [*known, web.route("*", "/{path:.*}", self._unknown)]

    def _application(self, _):
        return self._server.application.payload()

    def _gateway(self, _):
        limit = {"total": 1000, "remaining": 1000, "reset_after": 0, "max_concurrency": 1}
        server = self._server
        return {"url": server.gateway_url(), "shards": server.shards, "session_start_limit": limit}

    async def _unknown(self, http):
        self._server.violation(f"no such route: {http.method} {http.path}")
        return _response(404, {}, {"code": 0, "message": "404: Not Found"})

    async def _serve(self, kind, apply, http):
        server = self._server
        try:
            raw = await http.read()
        except (ConnectionError, web.RequestPayloadError):
            return web.Response(status=400)  # the bot died while sending
        request, headers = Request(kind, dict(http.match_info), dict(http.query)), {}
        one_way = request.travelled = server.faults.round_trip() / 2
        if one_way:
            await asyncio.sleep(one_way)
        try:
            self._read(request, http.headers, raw)
            request.status, body = await self._handle(request, apply, headers)
        except Limited as limit:
            request.status, request.code, request.limit = 429, limit.code, limit.scope
            body, headers = limit.body, headers | limit.headers
            self._excuse(request)
        except Refusal as refusal:
            request.status, request.code, body = refusal.status, refusal.code, refusal.body
            on_its_way = time.monotonic() - request.at
            overtaken = isinstance(refusal, Overtaken) and refusal.edited_ago < on_its_way
            if refusal.violation and not overtaken:
                server.violation(f"{kind}: {refusal.violation}")
        except Exception:
            refusal = Refusal(50035, "malformed request")
            request.status, request.code, body = refusal.status, refusal.code, refusal.body
            server.violation(f"{kind}: malformed request\n{traceback.format_exc()}")
        if server.limits.count(request):
            server.violation("so many requests were refused that the address is banned")
        server.traffic.count(request)
        server.tell(server.on_request, request)
        if request.status == UNANSWERED:
            await server.faults.recovered.wait()
            if http.transport:
                http.transport.abort()
        elif one_way:
            await asyncio.sleep(one_way)
        return _response(request.status, headers, body)

    def _read(self, request, headers, raw):
        if request.kind not in INTERACTION_KINDS and headers.get("Authorization") != f"Bot {TOKEN}":
            raise Refusal(0)
        request.read(headers.get("Content-Type", ""), raw)
        if token := self._server.tokens.get(request.params.get("token")):
            request.channel_id, request.person_id = token.channel_id, token.person_id
        elif "channel" in request.params:
            request.channel_id = int(request.params["channel"])

    async def _handle(self, request, apply, headers):
        faults = self._server.faults
        if not faults.outage:
            edited = int(request.params["message"]) if request.kind == "channel_edit" else None
            age = time.time() - made_at(edited) if edited else 0
            self._server.limits.admit(request, headers, age)
        plan = faults.plan(request)
        if any(plan):
            self._excuse(request)
        if plan.delay:
            await asyncio.sleep(plan.delay)
        if plan.code == 30046:
            raise Limited("old", faults.retry_after, plan.code)
        if plan.code:
            raise Refusal(plan.code)
        if plan.before == SILENCE:
            return UNANSWERED, None
        if plan.before == 429:
            headers |= {"X-RateLimit-Remaining": "0"}
            headers |= {"X-RateLimit-Reset-After": str(faults.retry_after)}
            raise Limited("fault", faults.retry_after)
        if not plan.before:
            body, request.applied = apply(request), True
        if status := plan.before or plan.after:
            headers.clear()
            return status, {"code": 0, "message": f"{status}: Server Error"}
        return (204 if body is None else 200), body

    def _excuse(self, request):
        token = self._server.tokens.get(request.params.get("token"))
        if token and request.kind == "callback":
            token.excused = True


def _response(status, headers, body):
    if status == 429 and body is None:
        return web.Response(status=status, headers=headers, body=BANNED, content_type="text/html")
    headers["Via"] = "1.1 google"
    if body is None:
        return web.Response(status=status, headers=headers)
    headers["Content-Type"] = "application/json"
    return web.Response(status=status, headers=headers, body=msgspec.json.encode(body))
