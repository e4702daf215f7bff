"""Draws the pictures of the rules pages. Run it as `python docs/draw_rules.py`."""

from pathlib import Path

from bot.pictures import Examples, Felt, Picture
from engine.cards import read_cards


def examples(*groups: str) -> Examples:
    return Examples(tuple(map(read_cards, groups)))


PICTURES: dict[str, Picture] = {
    "tunge-plain": examples("4C 5H", "8S 7D 6C", "JC JH JS"),
    "tunge-aces": examples("AS KD", "AH 6C 6D 6S", "AC AD 5S 6H 7C"),
    "tunge-pick-up": examples("4D 5C 6H 7S 8C", "7H 8D 9S"),
    "tunge-endgame": Felt(has_stock=False, top=read_cards("7H 8D 9S TH")),
    "tonk-table": Felt(
        has_stock=True,
        top=read_cards("QC"),
        spreads=(read_cards("5H 6H 7H"), read_cards("8C 8D 8S")),
    ),
    "tonk-spreads": examples("9C 9D 9S", "AH 2H 3H", "TS JS QS KS"),
    "tonk-caught": examples("AC 4D 5S", "2C 3H 4S", "4C 6D"),
}

if __name__ == "__main__":
    for name, picture in PICTURES.items():
        (Path(__file__).parent / "pictures" / f"rules-{name}.png").write_bytes(picture.png())
