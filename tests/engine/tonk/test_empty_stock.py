from engine.cards import DECK, write_cards
from engine.tonk.events import TurnedOver
from tests.engine.helpers import dealt
from tests.engine.tonk.table import play, position

EMPTY = position(["2C", "9C"], stock="", pile="5H KD 3S")


def test_a_draw_turns_the_pile_over_unshuffled_and_takes_its_bottom_card():
    deal = play(EMPTY, "draw")
    assert (write_cards(deal.hands[0]), write_cards(deal.stock)) == ("2C 5H", "KD 3S")
    assert deal.pile == ()


def test_while_the_stock_is_empty_a_player_may_still_take():
    deal = play(EMPTY, "take")
    assert (write_cards(deal.hands[0]), deal.stock) == ("2C 3S", ())


def test_while_the_stock_is_empty_a_player_may_still_knock():
    assert play(EMPTY, "knock").outcome.ending == "knock"


def test_no_card_is_made_or_lost_when_the_stock_runs_out_again_and_again():
    deal = dealt("tonk", players=3)
    while not deal.outcome:
        deal = play(deal, "draw")
        deal = play(deal, f"discard {deal.hands[deal.turn][0]}")
        assert tuple(sorted(sum(deal.hands, deal.stock + deal.pile))) == DECK
    assert sum(isinstance(event, TurnedOver) for event in deal.events) == 5
