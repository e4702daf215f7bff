"""Which play typed cards mean in Tunge, where only the ranks and their order matter."""

from engine.cards import ranks_of
from engine.tunge.combinations import in_laying_order
from engine.tunge.moves import Play
from engine.tunge.view import View
from engine.typed import Reading, among, meant, pick, readings


def typed_play(view: View, text: str, language: str) -> Play:
    """The one legal reading; failing that, the likeliest reading, for the rules to refuse."""

    def play(reading: Reading) -> Play:
        return Play(in_laying_order(pick(reading.cards, view.hand)))

    found = readings(text, language, view.hand)
    held = [(play(each), each.likely) for each in found if among(each.cards, view.hand)]
    return meant(held, view.check, lambda move: ranks_of(move.cards)) or play(found[0])
