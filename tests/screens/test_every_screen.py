import gettext
import re

import pytest

from bot.language import LANGUAGES
from bot.screens.look import Look, looking
from bot.screens.parts import screen
from db.values import Preferences
from tests.chat.messages import check_limits, walk
from tests.screens.every_screen import every_screen

# Discord's longest name, in characters that each need a second one to stay plain.
LONGEST_NAME = "*" * 32


def texts(shown):
    for part in walk(shown.components):
        for each in (part, *part.get("options", ()), *part.get("items", ())):
            yield from filter(None, map(each.get, ("content", "label", "description")))
        yield part.get("placeholder", "")


@pytest.mark.parametrize("language", LANGUAGES)
def test_every_screen_is_within_discords_limits_and_has_no_text_cut_short(game, language):
    with looking(Look(language)):
        for shown in every_screen(game, LONGEST_NAME):
            check_limits(shown.components)
            assert not any("{" in text for text in texts(shown))
        for shown in every_screen(game, "Ana", matches=1):
            assert not any(text.endswith("…") for text in texts(shown))


def test_text_only_leaves_out_every_picture(game):
    with looking(Look(preferences=Preferences(text_only=True))):
        files = {file.filename for s in every_screen(game, "Ana", 1) for file in s.attached}
    assert [name.rpartition(".")[2] for name in files] == ["json"]


class Wordless(gettext.NullTranslations):
    """A language in which every message is only its placeholders."""

    def gettext(self, message):
        return " ".join(["·", *re.findall(r"\{\w+\}", message)])

    def pgettext(self, context, message):
        return self.gettext(message)

    def ngettext(self, one, many, number):
        return self.gettext(one)


def test_every_word_on_every_screen_goes_through_gettext(game, monkeypatch):
    monkeypatch.setattr("bot.language._catalogue", lambda language: Wordless())
    words = {
        word
        for shown in every_screen(game, "Ana", matches=1)
        for text in texts(shown)
        for word in re.findall(r"\b[A-Za-z]{2,}\b", text)
    }
    commands = {"tunge", "tonk", "start", "solo", "easy", "normal", "hard"}
    names = {"Ana", "Tunge", "Tonk", "UTC", *(["TonkBit"] if game == "tonk" else [])}
    assert words - commands == {*names, *LANGUAGES.values()}


@pytest.mark.parametrize("block", ["> Bo drew.", "- a run", "1. Ana"])
def test_a_plain_line_does_not_run_into_the_quote_or_list_above_it(block):
    shown = screen("Title", block, block, "Stock: empty", "Pile: empty")
    assert list(filter(None, texts(shown))) == [
        f"Title\n{block}\n{block}",
        "Stock: empty\nPile: empty",
    ]


def test_no_black_suit_is_left_to_be_drawn_as_an_emoji(game):
    parts = (part for s in every_screen(game, "Ana", 1) for part in walk(s.components))
    seen = " ".join(
        each.get(key, "")
        for part in parts
        for each in (part, *part.get("options", ()))
        for key in ("content", "label", "description", "placeholder")
    )
    assert set(re.findall("[♠♣](.?)", seen)) == {"\ufe0e"}
