"""A table's options: in words, and as a form for a lobby or for a server's defaults."""

from collections.abc import Callable, Sequence
from functools import partial

from msgspec.structs import replace

from bot.language import N_, _, ngettext
from bot.screens import controls, invitation, seats
from bot.screens.games import SCREENS
from bot.screens.parts import Component, Part, Style, button, option, rows, select
from bot.screens.text import dotted, escaped, small
from bot.tables.kinds import CountsFor
from bot.tables.refusals import No, Refusal
from bot.tables.view import CLOCKS, MOST_DEALS, TableView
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


def in_words(table: TableView) -> str:
    options, ratable = table.options, table.kind_at_start.counts_for is CountsFor.PEOPLE
    return dotted(
        deals(options.deals),
        _(CLOCK_NAMES[options.clock]),
        _(LEVEL_NAMES[options.level]) if len(table.people) < len(table.seats) else None,
        rules_in_brief(table.game, options),
        _("hints on, so not rated") if options.hints and ratable else None,
    )


def house_rules(game: Game, options: Options) -> list[tuple[str, str]]:
    """The name and the meaning of each switch that is on, and of each number."""
    words, rules = SCREENS[game.name], complete(game.house_rules, options.rules)
    in_force = [rule.name for rule in game.house_rules if rules[rule.name] or not rule.is_switch]
    return [words.house_rule(name, rules[name]) for name in in_force]


def rules_in_brief(game: Game, options: Options) -> str:
    """The house rules by name or, if they are many and make up a preset, by the preset's."""
    names, preset = [name for name, _meaning in house_rules(game, options)], _preset(game, options)
    return SCREENS[game.name].preset(preset)[0] if preset and len(names) > 1 else dotted(*names)


def _preset(game: Game, options: Options) -> str | None:
    rules = complete(game.house_rules, options.rules)
    same = (
        name for name, each in game.presets.items() if complete(game.house_rules, each) == rules
    )
    return next(same, None)


def form(game: Game, options: Options, sets: Callable[[str], controls.Control]) -> list[Component]:
    words, rules = SCREENS[game.name], complete(game.house_rules, options.rules)

    def house_rule(name: str, value: bool | int, sent: object) -> Component:
        label, meaning = words.house_rule(name, value)
        return option(label, sent, meaning, chosen=rules[name] == value)

    def one_of(field: str, labels: dict[object, str]) -> Component:
        now = getattr(options, field)
        listed = [option(label, value, chosen=value == now) for value, label in labels.items()]
        return select(labels[now], sets(field), listed)

    switches = [
        house_rule(rule.name, True, rule.name) for rule in game.house_rules if rule.is_switch
    ]
    hints = _("Everyone may ask for a hint. The match is then not rated.")
    switches.append(option(_("Hints"), HINTS, hints, chosen=options.hints))
    numbers = [
        select(
            words.house_rule(rule.name, rules[rule.name])[0],
            sets(rule.name),
            [house_rule(rule.name, value, value) for value in rule.values],
        )
        for rule in game.house_rules
        if not rule.is_switch
    ]
    in_force = _preset(game, options)
    presets = [
        option(words.preset(name)[0], name, words.preset(name)[1], chosen=name == in_force)
        for name in game.presets
    ]
    return [
        *([select(_("Your own rules"), sets("preset"), presets)] if presets[1:] else []),
        select(_("House rules and hints"), sets("rules"), switches, many=True),
        *numbers,
        one_of("deals", {number: deals(number) for number in range(1, MOST_DEALS + 1)}),
        one_of("clock", {clock: _(name) for clock, name in CLOCK_NAMES.items()}),
        one_of("level", {level: _(name) for level, name in LEVEL_NAMES.items()}),
    ]


def read_form(game: Game, options: Options, field: str, values: Sequence[str]) -> Options:
    """The options after a choice in one of the form's selects."""
    if field == "preset" and len(values) == 1 and values[0] in game.presets:
        return replace(options, rules=dict(complete(game.house_rules, game.presets[values[0]])))
    if field == "rules":
        switches = {rule.name: rule.name in values for rule in game.house_rules if rule.is_switch}
        return replace(options, rules=options.rules | switches, hints=HINTS in values)
    numbers = {rule.name: rule.values for rule in game.house_rules if not rule.is_switch}
    allowed: dict[str, Sequence[object]] = {
        "deals": range(1, MOST_DEALS + 1),
        "clock": CLOCKS,
        "level": list(LEVEL_NAMES),
        **numbers,
    }
    for value in allowed.get(field, ()):
        if [str(value)] == list(values):
            if field in numbers:
                return replace(options, rules=options.rules | {field: int(values[0])})
            return replace(options, **{field: value})
    raise Refusal(No.UNKNOWN_CONTROL)


def lobby_options(table: TableView) -> list[Part]:
    """It repeats who is seated, since the lobby that it changes is off a phone's screen."""
    computers = len(table.people) < len(table.seats)
    room = table.free_seats > 0
    return [
        "### " + _("Options for this table"),
        small(", ".join(map(escaped, seats.names(table)))),
        *map(small, invitation.guest_lines(table)),
        *form(table.game, table.options, partial(controls.SetOption, table.id)),
        invitation.removal_select(table),
        *rows(
            invitation.open_seats_button(table),
            button(_("Add computer"), controls.AddComputer(table.id)) if room else None,
            button(_("Remove computer"), controls.RemoveComputer(table.id)) if computers else None,
        ),
        *rows(
            button(_("Start"), controls.Start(table.id), Style.GO),
            button(_("Cancel table"), controls.Cancel(table.id), Style.DANGER),
        ),
    ]
