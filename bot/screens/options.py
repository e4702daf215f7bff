"""A table's options: in words, and as a form for a lobby or for a server's defaults."""

from bot.language import N_, _, ngettext
from bot.screens.games import SCREENS
from bot.screens.ids import Verb
from bot.screens.parts import Component, Screen, Style, button, option, rows, screen, select
from bot.screens.text import dotted, small
from bot.tables.table import CLOCKS, MOST_DEALS, Table
from db.values import Options
from engine.game import Game
from engine.house_rules import complete

CLOCK_NAMES = dict(
    zip(
        CLOCKS,
        [
            N_("30 seconds a turn"),
            N_("90 seconds a turn"),
            N_("5 minutes a turn"),
            N_("24 hours a turn"),
        ],
        strict=True,
    )
)
LEVEL_NAMES = {
    "easy": N_("Easy computer"),
    "normal": N_("Normal computer"),
    "hard": N_("Hard computer"),
}
HINTS = "hints"


def deals(number: int) -> str:
    return ngettext("{number} deal", "{number} deals", number).format(number=number)


def in_words(table: Table) -> str:
    options, alone = table.options, len(table.people) == 1
    return dotted(
        deals(options.deals),
        _(CLOCK_NAMES[options.clock]),
        _(LEVEL_NAMES[options.level]) if len(table.people) < len(table.seats) else None,
        _("hints on, so not rated") if options.hints and not alone else None,
    )


def house_rules(game: Game, options: Options) -> list[tuple[str, str]]:
    """The name and the meaning of each that is on."""
    rules = complete(game.house_rules, options.rules)
    return [SCREENS[game.name].house_rule(name, value) for name, value in rules.items() if value]


def form(game: Game, options: Options, place: int | str) -> list[Component]:
    words, rules = SCREENS[game.name], complete(game.house_rules, options.rules)

    def house_rule(name: str, value: bool | int, sent: object) -> Component:
        label, meaning = words.house_rule(name, value)
        return option(label, sent, meaning, chosen=rules[name] == value)

    def one_of(field: str, labels: dict[object, str]) -> Component:
        now = getattr(options, field)
        listed = [option(label, value, chosen=value == now) for value, label in labels.items()]
        return select(labels[now], Verb.OPTION.of(place, field), listed)

    switches = [
        house_rule(rule.name, True, rule.name) for rule in game.house_rules if rule.is_switch
    ]
    hints = _("Everyone may ask for a hint. The match is then not rated.")
    switches.append(option(_("Hints"), HINTS, hints, chosen=options.hints))
    numbers = [
        select(
            words.house_rule(rule.name, rules[rule.name])[0],
            Verb.OPTION.of(place, rule.name),
            [house_rule(rule.name, value, value) for value in rule.values],
        )
        for rule in game.house_rules
        if not rule.is_switch
    ]
    return [
        select(_("House rules and hints"), Verb.OPTION.of(place, "rules"), switches, many=True),
        *numbers,
        one_of("deals", {number: deals(number) for number in range(1, MOST_DEALS + 1)}),
        one_of("clock", {clock: _(name) for clock, name in CLOCK_NAMES.items()}),
        one_of("level", {level: _(name) for level, name in LEVEL_NAMES.items()}),
    ]


def lobby_options(table: Table) -> Screen:
    computers = len(table.people) < len(table.seats)
    return screen(
        "### " + _("Options for this table"),
        small(_("Changes show in the lobby at once.")),
        *form(table.game, table.options, table.id),
        *rows(
            button(_("Remove computer"), Verb.REMOVE.of(table.id)) if computers else None,
            button(_("Cancel table"), Verb.CANCEL.of(table.id), Style.DANGER),
        ),
    )
