"""The rules on one phone screen, with more a tap away; and a table's shuffle."""

from bot.language import _
from bot.screens import controls, options
from bot.screens.games import SCREENS
from bot.screens.parts import Component, Screen, Style, button, rows, screen
from bot.screens.text import code, small
from bot.tables.view import TableView
from db.values import Options
from engine.game import Game
from engine.house_rules import complete

IN_PLACE = "turn"
"""Marks a button that turns the page of the rules. Any other opens them in a new message."""
MOST_EXPLAINED_AT_ONCE = 1
"""More house rules than these are only named on the first page, so that it fits a phone."""


def rules_button(table: TableView) -> Component:
    return button(_("Rules"), controls.ShowRules(table.game_name, table.id, more=False))


def rules_screen(game: Game, chosen: Options, table_id: int, *, more: bool) -> Screen:
    """The rules of a table or, with an id of 0, of a new one."""
    words, rules = SCREENS[game.name], complete(game.house_rules, chosen.rules)
    house_rules = options.house_rules(game, chosen)
    if more or len(house_rules) <= MOST_EXPLAINED_AT_ONCE:
        on = [small(f"🏠 {meaning}") for _name, meaning in house_rules]
    else:
        on = [small(_("House rules: {rules}").format(rules=options.rules_in_brief(game, chosen)))]
    turn_page = controls.ShowRules(game.name, table_id, not more, IN_PLACE)
    return screen(
        f"### {words.title}",
        *(words.more_rules(rules) if more else words.rules(rules)),
        *on,
        *rows(
            button(_("Learn"), controls.Learn(game.name), Style.MAIN),
            button(_("Back") if more else _("More"), turn_page),
            button(_("Shuffle"), controls.ShowShuffle(table_id)) if table_id else None,
        ),
        colour=None,
    )


def shuffle_screen(table: TableView) -> Screen:
    """What lets a player check, afterwards, that every deck was fixed when play began."""
    later = _("The secret stays hidden for as long as it could give away a card.")
    check = _("`tunge replay` checks them against the match's record.")
    figures = {
        _("Commitment"): table.commitment,
        _("Salt"): table.salt,
        _("Secret"): table.revealed_secret,
    }
    return screen(
        "### " + _("Shuffle"),
        _("Every deck follows from a secret and a salt. The commitment is the secret's SHA-256."),
        *(f"**{name}**\n{small(code(value))}" for name, value in figures.items() if value),
        small(check if table.revealed_secret else later),
        *rows(button(_("Back"), controls.ShowRules(table.game_name, table.id, False, IN_PLACE))),
    )
