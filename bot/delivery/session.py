"""The HTTP session for requests by interaction token, which are nearly all that the bot sends."""

import aiohttp

REQUEST_SECONDS = 30


def open_session(user_agent: str, trace: aiohttp.TraceConfig | None) -> aiohttp.ClientSession:
    return aiohttp.ClientSession(
        connector=aiohttp.TCPConnector(limit=0),
        cookie_jar=aiohttp.DummyCookieJar(),
        headers={"User-Agent": user_agent},
        timeout=aiohttp.ClientTimeout(total=REQUEST_SECONDS),
        trace_configs=[trace] if trace else None,
        middlewares=[_in_one_write],
    )


async def _in_one_write(
    request: aiohttp.ClientRequest, send: aiohttp.ClientHandlerType
) -> aiohttp.ClientResponse:
    """aiohttp would send a form with one picture in nine writes, each a system call."""
    if isinstance(form := request.body, aiohttp.MultipartWriter):
        await request.update_body(await form.as_bytes())
    return await send(request)
