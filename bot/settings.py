"""The settings: from the environment, else from `.env`.

No message quotes a value, since a token may have been pasted into any setting.
"""

import difflib
import io
import os
import re
import urllib.request
from collections.abc import Callable, Iterable, Iterator, Mapping
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any
from urllib.parse import urlsplit

from dotenv.parser import parse_stream

from bot.decoding import decode
from db.backups import DEFAULT_DAYS

MOST_BACKUP_DAYS = 365
MOST_ENV_BYTES = 65_536
MOST_PAUSE = 60
MOST_SHARDS = 100_000
LOG_LEVELS = ("debug", "info", "warning", "error")

_GET_A_TOKEN = (
    "open your application at https://discord.com/developers/applications, "
    "choose Bot, press Reset Token and copy what it shows"
)
_NOT_TOKENS = {
    r"[0-9]+": "an application id",
    r"[0-9a-fA-F]{64}": "a public key",
    r"[A-Za-z0-9_-]{32}": "a client secret",
    r".*[^!-~].*": "a space or another character that no token has",
}
# Taken for a file's name, a mistyped URL or a token would end up on the disk and in the log.
_HOLDS_A_SECRET = re.compile(
    r"(?i)postgres(ql)?:|.*\bpassword=|[^/\\:]{2,}:.*@|(bot )?[\w-]{23,}\.[\w-]{6}\.[\w-]{27,}$"
)
# Decoded text never holds this, so it can stand in for a backslash, which dotenv would unescape.
_BACKSLASH = "\ud800"


@dataclass(frozen=True)
class Settings:
    """What the operator has set, or else the default. docs/settings.md explains each."""

    token: str | None = field(default=None, repr=False)
    database: str = field(default="data/tunge.sqlite3", repr=False)
    backup_days: int = DEFAULT_DAYS
    computer_pause: float = 1.5
    api_url: str | None = field(default=None, repr=False)
    gateway_url: str | None = field(default=None, repr=False)
    proxy: str | None = field(default=None, repr=False)
    no_proxy: str = ""
    shard_count: int | None = None
    shard_ids: tuple[int, ...] | None = None
    metrics_port: int | None = None
    metrics_host: str = "127.0.0.1"
    log_level: str = "warning"
    warnings: tuple[str, ...] = ()

    def proxy_for(self, address: str) -> str | None:
        """HTTPS_PROXY, if the address is an encrypted one and NO_PROXY does not name its host."""
        url = urlsplit(address)
        bypass = urllib.request.proxy_bypass_environment  # type: ignore[attr-defined]
        if url.scheme in ("https", "wss") and not bypass(url.netloc, {"no": self.no_proxy}):
            return self.proxy
        return None


class BadSetting(Exception):
    """Each of `problems` is one sentence that names a setting and its fix."""

    def __init__(self, *problems: str) -> None:
        super().__init__(*problems)
        self.problems = problems

    def __str__(self) -> str:
        return self.problems[0]


class _Wrong(Exception):
    """The rest of a sentence that begins with a setting's name."""


class _Ignored(_Wrong):
    """The same, for a value that may be meant for another program, and so only gets a warning."""


def read_settings(environ: Mapping[str, str], folder: Path) -> Settings:
    settings, problems = survey(environ, folder)
    if problems:
        raise BadSetting(*problems.values())
    return settings


def survey(environ: Mapping[str, str], folder: Path) -> tuple[Settings, dict[str, str]]:
    """The good settings, and by name what is wrong with the others."""
    saved, warnings = _read_env_file(folder)
    given = {name.upper(): text for name, value in environ.items() if (text := _bare(value))}
    ours = [name for name in given if name.startswith(("TUNGE_", "DISCORD_"))]
    warnings += _misspelt(dict.fromkeys([*ours, *saved]))
    given = saved | given

    values: dict[str, Any] = {}
    problems = {}
    for name, (attribute, read) in _SETTINGS.items():
        if name in given:
            try:
                values[attribute] = read(given[name])
            except _Ignored as ignored:
                warnings.append(f"{name} {ignored}.")
            except _Wrong as wrong:
                problems[name] = f"{name} {wrong}."
    settings = Settings(**values, warnings=tuple(warnings))
    if settings.shard_ids and max(settings.shard_ids) >= (settings.shard_count or 0):
        problems["TUNGE_SHARD_IDS"] = (
            "TUNGE_SHARD_IDS counts from 0, so set TUNGE_SHARD_COUNT to the total number of "
            "shards, which is more than every id."
        )
    return settings, problems


def require_token(settings: Settings) -> str:
    if settings.token is None:
        raise BadSetting(
            f"DISCORD_TOKEN is not set: {_GET_A_TOKEN} into a file named .env in this folder, "
            "as DISCORD_TOKEN=your-token."
        )
    return settings.token


def _read_env_file(folder: Path) -> tuple[dict[str, str], list[str]]:
    saved: dict[str, str] = {}
    warnings = []
    try:
        if (folder / ".env.txt").is_file():
            warnings.append("The file .env.txt is not read; rename it to .env, with no .txt.")
        text = _env_text(folder / ".env")
    except OSError as error:
        raise BadSetting(
            f".env cannot be read ({error.strerror}); let this user read it."
        ) from None
    # A line at a time, so that a quote left open cannot swallow the lines after it.
    for number, line in enumerate(re.split(r"\r\n?|\n", text), 1):
        for binding in parse_stream(io.StringIO(line.replace("\\", _BACKSLASH))):
            if binding.error or "\0" in line or (binding.key and binding.value is None):
                warnings.append(f"Line {number} of .env is ignored; write it as NAME=value.")
            elif binding.key and (value := _bare(binding.value or "").replace(_BACKSLASH, "\\")):
                name = binding.key.upper()
                if name in _SETTINGS and saved.get(name, value) != value:
                    warnings.append(f"{name} is set again on line {number} of .env, which wins.")
                saved[name] = value
    return saved, warnings


def _env_text(path: Path) -> str:
    # A folder named .env is commonly a virtual environment.
    if path.is_dir() or not path.exists():
        return ""
    with path.open("rb") as file:
        data = file.read(MOST_ENV_BYTES + 1)
    if len(data) > MOST_ENV_BYTES:
        raise BadSetting(f".env is over {MOST_ENV_BYTES:,} bytes; start again from .env.example.")
    return decode(data)


def _bare(value: str) -> str:
    """Without the quotes that Windows' `set`, Docker and word processors leave in a value."""
    value = value.strip()
    quoted = len(value) > 1 and value[0] + value[-1] in ('""', "''", "“”", "‘’")
    return value[1:-1].strip() if quoted else value


def _misspelt(names: Iterable[str]) -> Iterator[str]:
    for name in names:
        # Anything odder than a name may be a token that ran into one.
        if name in _SETTINGS or not re.fullmatch(r"[A-Z0-9_-]{1,40}", name):
            continue
        if name.endswith("TOKEN"):
            yield f"{name} is not a setting; did you mean DISCORD_TOKEN?"
        elif name.endswith("_PROXY"):
            yield f"{name} is not used; the bot's proxy is HTTPS_PROXY."
        elif meant := difflib.get_close_matches(name, _SETTINGS, n=1, cutoff=0.75):
            yield f"{name} is not a setting; did you mean {meant[0]}?"
        elif name.startswith("TUNGE_"):
            yield f"{name} is not a setting; .env.example lists them all."


def _token(text: str) -> str:
    token = re.sub(r"(?i)^bot\s+", "", text)
    for shape, what in _NOT_TOKENS.items():
        if re.fullmatch(shape, token, re.DOTALL):
            raise _Wrong(f"holds {what}; for the bot's token, {_GET_A_TOKEN}")
    return token


def _database(text: str) -> str:
    scheme, is_url, rest = text.partition("://")
    if is_url and scheme.lower() in ("postgresql", "postgres"):
        return f"postgresql://{rest}"
    if is_url or _HOLDS_A_SECRET.match(text):
        raise _Wrong("must be the path of an SQLite file, or a URL that begins postgresql://")
    try:
        os.fsencode(text)
    except UnicodeEncodeError:
        raise _Wrong("has letters that this locale lacks; set LC_ALL=C.UTF-8") from None
    return str(Path.home() / text[2:]) if text.startswith(("~/", "~\\")) else text


def _pause(text: str) -> float:
    if re.fullmatch(r"[0-9]+[.,]?[0-9]*|[.,][0-9]+", text):
        seconds = float(text.replace(",", "."))
        if seconds <= MOST_PAUSE:
            return seconds
    raise _Wrong(f"must be a number of seconds from 0 to {MOST_PAUSE}, such as 1.5")


def _url(text: str, schemes: tuple[str, str], example: str) -> str:
    try:
        url = urlsplit(text)
        if url.scheme in schemes and url.hostname and url.port != 0 and " " not in text:
            return text
    except ValueError:
        pass
    raise _Wrong(f"must be an address such as {example}, or be left out to use Discord's own")


def _api_url(text: str) -> str:
    return _url(text, ("http", "https"), "http://127.0.0.1:8080/api/v10").rstrip("/")


def _gateway_url(text: str) -> str:
    return _url(text, ("ws", "wss"), "ws://127.0.0.1:7878")


def _proxy(text: str) -> str:
    try:
        return _url(text if "://" in text else f"http://{text}", ("http", "https"), "")
    except _Wrong:
        raise _Ignored("is ignored, since it is no address such as http://proxy:3128") from None


def _whole(text: str, lowest: int, highest: int) -> int:
    if re.fullmatch(r"[0-9]{1,9}", text) and lowest <= int(text) <= highest:
        return int(text)
    raise _Wrong(f"must be a whole number from {lowest} to {highest}")


def _shard_ids(text: str) -> tuple[int, ...]:
    words = re.split(r"[\s,;]+", text.strip("[], "))
    try:
        return tuple(sorted({_whole(word, 0, MOST_SHARDS) for word in words}))
    except _Wrong:
        raise _Wrong("must be shard numbers with commas between them, such as 0,1") from None


def _host(text: str) -> str:
    if re.fullmatch(r"[A-Za-z0-9._-]+|[0-9a-fA-F]*:[0-9a-fA-F]*:[0-9a-fA-F:.]*", text):
        return text
    raise _Wrong("must be a host with no port, such as 127.0.0.1 or 0.0.0.0")


def _log_level(text: str) -> str:
    if text.lower() in LOG_LEVELS:
        return text.lower()
    raise _Wrong(f"must be one of {', '.join(LOG_LEVELS)}")


_SETTINGS: Mapping[str, tuple[str, Callable[[str], object]]] = {
    "DISCORD_TOKEN": ("token", _token),
    "TUNGE_DATABASE": ("database", _database),
    "TUNGE_BACKUP_DAYS": ("backup_days", lambda text: _whole(text, 0, MOST_BACKUP_DAYS)),
    "TUNGE_COMPUTER_PAUSE": ("computer_pause", _pause),
    "DISCORD_API_URL": ("api_url", _api_url),
    "DISCORD_GATEWAY_URL": ("gateway_url", _gateway_url),
    "HTTPS_PROXY": ("proxy", _proxy),
    "NO_PROXY": ("no_proxy", str),
    "TUNGE_SHARD_COUNT": ("shard_count", lambda text: _whole(text, 1, MOST_SHARDS)),
    "TUNGE_SHARD_IDS": ("shard_ids", _shard_ids),
    "TUNGE_METRICS_PORT": ("metrics_port", lambda text: _whole(text, 1, 65_535)),
    "TUNGE_METRICS_HOST": ("metrics_host", _host),
    "TUNGE_LOG_LEVEL": ("log_level", _log_level),
}
