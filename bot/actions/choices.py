"""What a choice in the options form does to a table's options, or to a server's defaults."""

from collections.abc import Sequence

from msgspec.structs import replace

from bot.screens.options import HINTS, LEVEL_NAMES
from bot.tables.refusals import No, Refusal
from bot.tables.table import CLOCKS, MOST_DEALS
from db.values import Options
from engine.game import Game


def chosen(game: Game, options: Options, field: str, values: Sequence[str]) -> Options:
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
