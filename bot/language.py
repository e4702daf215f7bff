"""The language being spoken, for gettext. Each message is made inside `speaking`."""

import gettext
from collections.abc import Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from functools import cache
from pathlib import Path

ENGLISH = "en"
LANGUAGES = {ENGLISH: "English", "sr": "Srpski", "da": "Dansk"}
"""Each language under its own name for itself."""

_spoken = ContextVar("language", default=ENGLISH)


def of_locale(locale: str | None) -> str | None:
    """Our language for one of Discord's locales. Discord has none for Serbian."""
    code = (locale or "").partition("-")[0]
    return code if code in LANGUAGES else None


@contextmanager
def speaking(language: str) -> Iterator[None]:
    before = _spoken.set(language)
    try:
        yield
    finally:
        _spoken.reset(before)


def spoken() -> str:
    return _spoken.get()


@cache
def _catalogue(language: str) -> gettext.NullTranslations:
    try:
        with (Path(__file__).parent / "locales" / f"{language}.mo").open("rb") as compiled:
            return gettext.GNUTranslations(compiled)
    except FileNotFoundError:
        return gettext.NullTranslations()


def catalogue() -> gettext.NullTranslations:
    """The messages of the language being spoken."""
    return _catalogue(_spoken.get())


def _(message: str) -> str:
    return _catalogue(_spoken.get()).gettext(message)


def ngettext(one: str, many: str, number: int) -> str:
    return catalogue().ngettext(one, many, number)


def pgettext(context: str, message: str) -> str:
    return catalogue().pgettext(context, message)


def N_(message: str) -> str:
    """Mark a message for the catalogues; it is translated later, where it is shown."""
    return message
