"""The rules on one phone screen, with more a tap away; and the bot's own help."""

from bot.language import _
from bot.screens import controls, options
from bot.screens.games import SCREENS
from bot.screens.parts import DIVIDER, Screen, Style, button, rows, screen
from bot.screens.text import dotted, small
from db.values import Options
from engine.game import Game

MOST_EXPLAINED_AT_ONCE = 2
"""More house rules than these are only named on the first page, so that it fits a phone."""


def rules_screen(game: Game, chosen: Options, table_id: int, *, more: bool) -> Screen:
    words, house_rules = SCREENS[game.name], options.house_rules(game, chosen)
    if more or len(house_rules) <= MOST_EXPLAINED_AT_ONCE:
        on = [small(f"**{name}**: {meaning}") for name, meaning in house_rules]
    else:
        on = [small(dotted(*(name for name, _meaning in house_rules)))]
    turn_page = controls.ShowRules(game.name, table_id, not more, "turn")
    return screen(
        f"### {words.title}",
        *(words.more_rules() if more else words.rules()),
        DIVIDER if on else None,
        "**" + _("House rules") + "**" if on else None,
        *on,
        *rows(
            button(_("Back") if more else _("More"), turn_page),
            button(_("Learn"), controls.Learn(game.name), Style.MAIN),
        ),
    )


def help_screen() -> Screen:
    games = [
        f"**{words.title}** · `/{name} start`\n{words.summary()}" for name, words in SCREENS.items()
    ]
    lessons = [
        button(_("Learn {game}").format(game=words.title), controls.Learn(name), Style.MAIN)
        for name, words in SCREENS.items()
    ]
    return screen(
        "### " + _("Card games, with friends or the computer"),
        *games,
        *rows(*lessons),
        small(_("Lost your cards or the table? Each game has `hand` and `table`.")),
        small(_("Look back with `leaderboard`, `stats` and `history`.")),
        small(_("`/cards preferences` sets your language and how cards look.")),
    )
