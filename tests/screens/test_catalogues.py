import ast
import re
from pathlib import Path

import pytest

import bot
from bot.language import ENGLISH, LANGUAGES, _catalogue, of_locale, speaking
from bot.locales.catalogues import in_the_code, translated
from bot.screens.text import card_count

MESSAGES = [message for message in in_the_code() if message.id]
MARKERS = {"_": 0, "N_": 0, "ngettext": 0, "pgettext": 1}

foreign = pytest.mark.parametrize("language", sorted(LANGUAGES.keys() - {ENGLISH}))


def forms(text):
    return [text] if isinstance(text, str) else list(text)


def fixed_parts(text):
    """What a translation must keep: placeholders, anything in code, and how the line starts."""
    return (
        sorted(re.findall(r"\{[^}]*\}", text)),
        sorted(re.findall(r"`[^`]*`", text)),
        re.match(r"(- |\d\. )?", text)[0],
        text.count("**") % 2,
    )


@foreign
def test_every_message_is_translated_and_no_other(language):
    catalogue = translated(language)
    done = {m.id for m in catalogue if m.id and all(forms(m.string)) and not m.fuzzy}
    assert done == {message.id for message in MESSAGES}, "run make messages, and translate"
    assert all(len(m.string) == catalogue.num_plurals for m in catalogue if m.pluralizable)


@foreign
def test_a_translation_keeps_its_placeholders_and_commands(language):
    for message in translated(language):
        for text in forms(message.string) if message.id else ():
            assert fixed_parts(text) == fixed_parts(forms(message.id)[0]), text


@foreign
def test_the_compiled_catalogue_is_the_current_one(language):
    for message in translated(language):
        if message.id and not (message.pluralizable or message.context):
            assert _catalogue(language).gettext(message.id) == message.string


@foreign
def test_a_button_that_a_sentence_names_has_that_label(language):
    words = {m.id: m.string for m in translated(language) if isinstance(m.id, str)}
    labels = ["Join", "Start", "Add computer", "Next deal", "Hint", "Options", "Short stock"]
    named = [(text, label) for text in words for label in labels if f"**{label}**" in text]
    assert named
    for text, label in named:
        assert words[label] in words[text]


def test_no_message_hides_from_the_catalogues():
    """Babel does not look inside an f-string, for one."""
    extracted = {forms(message.id)[0] for message in MESSAGES}
    for file in Path(bot.__file__).parent.rglob("*.py"):
        for call in ast.walk(ast.parse(file.read_text(encoding="utf-8"))):
            if isinstance(call, ast.Call) and getattr(call.func, "id", None) in MARKERS:
                text = call.args[MARKERS[call.func.id]]
                assert not isinstance(text, ast.JoinedStr), file
                assert not isinstance(text, ast.Constant) or text.value in extracted, file


def test_serbian_has_three_plurals():
    with speaking("sr"):
        counted = [card_count(number) for number in (1, 2, 5, 11, 12, 21, 22)]
    assert counted == [
        *("1 karta", "2 karte", "5 karata"),
        *("11 karata", "12 karata", "21 karta", "22 karte"),
    ]


def test_serbian_is_in_latin_script_and_never_puts_a_player_in_the_past_tense():
    """Its past tense tells a person's gender."""
    past = re.compile(r"(\b(si|nisi)|\{(name|host|payer)\} (je|nije)) (se )?\w+([aieu]o|la)\b")
    for message in translated("sr"):
        for text in forms(message.string):
            assert not re.search("[\u0400-\u04ff]", text)
            assert not past.search(text), text


@pytest.mark.parametrize(
    ("language", "words"),
    [
        ("sr", "ostatak,hrpa,kombinacija,niz,kec,prinudna kupovina,deljenje,dalje"),
        ("da", "bunke,kulør,es,sekvens,gruppe,banke"),
    ],
)
def test_the_players_own_words_are_used(language, words):
    text = " ".join(text for m in translated(language) for text in forms(m.string)).lower()
    assert [word for word in words.split(",") if not re.search(rf"\b{word}\b", text)] == []


@pytest.mark.parametrize(
    ("language", "unnatural"),
    [
        ("da", r"betaler \{payee\}|Tillæg|(Vundne|Fangede) bank|Nogensinde"),
        ("sr", r"(?i)\bpoeni \{|\bso\b|slab\w* računar"),
    ],
)
def test_no_message_has_a_turn_of_phrase_that_card_players_would_not_use(language, unnatural):
    texts = [text for message in translated(language) for text in forms(message.string)]
    assert [text for text in texts if re.search(unnatural, text)] == []


def test_serbian_names_a_permission_in_its_own_words_and_then_as_discord_shows_it():
    """Discord has no Serbian, so the English name is the one to look for in its settings."""
    permission = r"(View Channel|Send Messages|Attach Files|Manage \w+|Create Public Threads)"
    for message in translated("sr"):
        for text in forms(message.string):
            assert not re.search(rf"(?<![(*]){permission}|(?<!\()\*\*{permission}", text), text


def test_serbian_is_not_guessed_from_croatian():
    assert [of_locale(code) for code in ("hr", "da", "en-GB", None)] == [None, "da", "en", None]
