"""A server's settings, a person's preferences, and their privacy."""

from functools import partial

from bot.language import LANGUAGES, _
from bot.pictures import Hand
from bot.screens import controls, moderation, options
from bot.screens.channel_lines import NoThread
from bot.screens.games import SCREENS
from bot.screens.look import arranged
from bot.screens.parts import (
    Component,
    Part,
    Screen,
    Shown,
    Style,
    button,
    channel_select,
    option,
    rows,
    screen,
    select,
)
from bot.screens.text import cards, code, small
from db.values import Options, Preferences, ServerSettings
from engine.cards import read_cards
from engine.game import Game

AUTOMATIC = "auto"
IN_PLACE, IN_THREADS = "in_place", "in_threads"
AT_ONCE, AT_HALF_TIME, NEVER = "at_once", "half_time", "no_reminders"
HERE, EVERYWHERE = "here", "everywhere"
_SAMPLE = read_cards("AS 4D 7C 8H TD JS QH KC")


def settings_screen(settings: ServerSettings, no_thread: NoThread | None) -> Screen:
    defaults = [button(words.title, controls.ShowDefaults(name)) for name, words in SCREENS.items()]
    return screen(
        "### " + _("Server settings"),
        small(_("The language of public messages")),
        _languages(controls.ChangeSettings("language"), settings.language),
        small(_("Where games may start")),
        channel_select(_("Any channel"), controls.ChangeSettings("channels"), settings.channels),
        *_threads(settings.threads, no_thread),
        small(_("New tables' options, and the leaderboard as a file")),
        *rows(*defaults),
        *rows(
            button(_("Daily deal"), controls.DailySettings()),
            button(_("Moderation"), moderation.Moderate()),
        ),
    )


def defaults_screen(game: Game, chosen: Options) -> Screen:
    return screen(
        "### " + _("New tables of {game}").format(game=SCREENS[game.name].title),
        *options.form(game, chosen, partial(controls.SetDefault, game.name)),
        *rows(
            button(_("Back"), controls.ChangeSettings("")),
            button(_("Export leaderboard"), controls.ExportBoards(game.name)),
        ),
    )


def preferences_screen(chosen: Preferences) -> Screen:
    switches = [
        option(
            _("Text only"),
            "text_only",
            _("No pictures in your private messages."),
            chosen=chosen.text_only,
        ),
        option(
            _("Four-colour deck"),
            "four_colour",
            _("Green clubs and blue diamonds."),
            chosen=chosen.four_colour,
        ),
        option(
            _("Sort by suit"),
            "by_suit",
            _("Each suit's cards lie together."),
            chosen=chosen.by_suit,
        ),
        option(
            _("Challenges off"),
            "no_invitations",
            _("No mention when someone challenges you."),
            chosen=not chosen.invitations,
        ),
    ]
    sample = arranged(_SAMPLE)
    return screen(
        "### " + _("Your preferences"),
        Shown(Hand((sample,)), cards(sample)),
        code(cards(sample)) if chosen.text_only else None,
        small(_("Language")),
        _languages(controls.ChangePreferences("language"), chosen.language),
        select(
            _("Cards and challenges"), controls.ChangePreferences("switches"), switches, many=True
        ),
        small(_("When it is your turn")),
        _reminders(chosen),
    )


def privacy_screen() -> Screen:
    return screen(
        "### " + _("Your data"),
        _(
            "For each server where you play, I keep your Discord id, your last display name, your "
            "preferences, your moves and your results. I cannot read the chat. A server's data is "
            "deleted 30 days after I am removed from it."
        ),
        *rows(
            button(_("Send me my data"), controls.SendData()),
            button(_("Erase me"), controls.Erase(""), Style.DANGER),
        ),
    )


def erasure_screen() -> Screen:
    return screen(
        "### " + _("Erase your data?"),
        _(
            "Your name and id go from leaderboards, past matches and records, and you leave any "
            "table that you sit at. This cannot be undone."
        ),
        small(_("Messages already in the chat, and files already downloaded, stay as they are.")),
        *rows(
            button(_("Erase in this server"), controls.Erase(HERE), Style.DANGER),
            button(_("Erase in all servers"), controls.Erase(EVERYWHERE), Style.DANGER),
            button(_("Keep my data"), controls.Erase("no")),
        ),
    )


def _threads(on: bool, no_thread: NoThread | None) -> list[Part]:
    ways = [
        option(_("Tables in the channel"), IN_PLACE, chosen=not on),
        option(
            _("A thread for each table"),
            IN_THREADS,
            _("For a busy channel."),
            chosen=on,
        ),
    ]
    why = None
    if no_thread is NoThread.NOT_ALLOWED:
        why = _(
            "Here tables still open in place. I need **Create Public Threads** and "
            "**Send Messages in Threads**."
        )
    elif no_thread is NoThread.NOT_HERE:
        why = _("Here tables still open in place. A thread or a voice chat cannot hold threads.")
    return [
        select(_("Where tables open"), controls.ChangeSettings("threads"), ways),
        small(f"⚠️ {why}") if on and why else None,
    ]


def _reminders(chosen: Preferences) -> Component:
    now = NEVER if not chosen.reminders else AT_ONCE if chosen.remind_at_once else AT_HALF_TIME
    named = {
        AT_ONCE: _("Mention me at once"),
        AT_HALF_TIME: _("Mention me at half time"),
        NEVER: _("Never mention me"),
    }
    ways = [option(label, value, chosen=value == now) for value, label in named.items()]
    return select(_("When it is your turn"), controls.ChangePreferences("reminders"), ways)


def _languages(id: controls.Control, chosen: str | None) -> Component:
    named = {AUTOMATIC: _("Same as Discord"), **LANGUAGES}
    listed = [
        option(name, code, chosen=code == (chosen or AUTOMATIC)) for code, name in named.items()
    ]
    return select(_("Language"), id, listed)
