import logging

import pytest

from bot.logs import OneLine, about


def line(message, error=None, **extra):
    exc_info = error and (type(error), error, error.__traceback__)
    fields = {"name": "bot.tables", "levelname": "ERROR", "msg": message, "exc_info": exc_info}
    return OneLine(["the.bots.token", None]).format(logging.makeLogRecord(fields | extra))


def test_a_line_names_its_server_and_table():
    assert line("closed", **about(1, 2)).endswith(" ERROR bot.tables server=1 table=2 closed")


def test_a_failure_with_its_place_is_still_one_line():
    with pytest.raises(ValueError, match="two") as raised:
        raise ValueError("two\nlines")
    logged = line("a\r\nforged\u2028line \x1b[2J", raised.value)
    assert logged.isprintable()
    assert r"ValueError: two\nlines in test_a_failure_with_its_place_is_still_one_line:" in logged


@pytest.mark.parametrize(
    ("text", "secret"),
    [
        ("Bot the.bots.token", "the.bots.token"),
        ("PATCH http://127.0.0.1/api/v10/webhooks/11/aW50ZXJh/messages/@original", "aW50ZXJh"),
        ("url='http://127.0.0.1/interactions/11/aW50ZXJh/callback'", "aW50ZXJh"),
        ("postgresql://tunge:hun@t/er2@localhost/tunge", "er2"),
        ("postgresql://localhost/tunge?password=hunter2&user=tunge", "hunter2"),
    ],
)
def test_no_token_or_password_reaches_a_line(text, secret):
    for logged in (line(text), line("failed", OSError(text))):
        assert secret not in logged
        assert "***" in logged
