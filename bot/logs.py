"""Logs: one line an event, with its server and table, and never a secret."""

import logging
import re
import traceback
from collections.abc import Iterable

_IN_A_URL = re.compile(
    r"((?:webhooks|interactions)/\d+/)[^/\s'\"?]+|(://[^:/\s]*:)\S*(?=@)|(password=)[^&\s]+"
)


def about(server_id: int | None, table_id: int | None = None) -> dict[str, object]:
    return {"server": server_id, "table": table_id}


class OneLine(logging.Formatter):
    """Formats each log record as one line."""

    def __init__(self, secrets: Iterable[str | None] = ()) -> None:
        super().__init__(datefmt="%Y-%m-%dT%H:%M:%S%z")
        self._secrets = [secret for secret in secrets if secret]

    def format(self, record: logging.LogRecord) -> str:
        words = [self.formatTime(record, self.datefmt), record.levelname, record.name]
        for key in ("server", "table"):
            if value := getattr(record, key, None):
                words.append(f"{key}={value}")
        words.append(record.getMessage())
        if record.exc_info and (error := record.exc_info[1]):
            frames = traceback.extract_tb(error.__traceback__)[-6:]
            path = " < ".join(f"{frame.name}:{frame.lineno}" for frame in reversed(frames))
            words.append(f"[{type(error).__name__}: {error} in {path}]")
        line = _IN_A_URL.sub(r"\1\2\3***", " ".join(words))
        for secret in self._secrets:
            line = line.replace(secret, "***")
        return "".join(c if c.isprintable() else repr(c)[1:-1] for c in line)


def start_logging(level: str, secrets: Iterable[str | None] = ()) -> None:
    handler = logging.StreamHandler()
    handler.setFormatter(OneLine(secrets))
    # The libraries' debug lines hold whole payloads, hands included, so only ours are turned up.
    logging.basicConfig(level=logging.WARNING, handlers=[handler], force=True)
    logging.captureWarnings(True)
    for package in ("bot", "db"):
        logging.getLogger(package).setLevel(level.upper())
