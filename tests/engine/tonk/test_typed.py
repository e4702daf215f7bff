import pytest

from engine.errors import Ambiguous, Illegal
from engine.tonk.moves import Refused
from engine.tonk.typed import typed_discard, typed_hit, typed_spread
from engine.typed import Lacking
from tests.engine.tonk.table import after_drawing, position, refusal

DEAL = after_drawing("2C 3C 4C 4H 8H KC", ["5H 6H 7H", "8C 8D 8S"])
VIEW = DEAL.view(0)


def test_suits_may_be_left_out_where_only_one_reading_is_legal():
    assert str(typed_spread(VIEW, "432", "en")) == "spread 2C 3C 4C"
    assert str(typed_discard(VIEW, "k", "en")) == "discard KC"


def test_the_spread_may_be_left_out_where_only_one_fits():
    assert str(typed_hit(VIEW, "4", "en", None)) == "hit 1 4H"


def test_a_card_that_fits_two_spreads_needs_the_number():
    with pytest.raises(Ambiguous) as doubt:
        typed_hit(VIEW, "8", "en", None)
    assert doubt.value.moves == ("hit 1 8H", "hit 2 8H")
    assert str(typed_hit(VIEW, "8", "en", 2)) == "hit 2 8H"


def test_one_of_two_cards_of_a_rank_is_not_discarded_by_guess():
    with pytest.raises(Ambiguous):
        typed_discard(VIEW, "4", "en")


def test_cards_with_no_legal_reading_are_left_for_the_rules_to_refuse():
    assert refusal(DEAL, str(typed_spread(VIEW, "2 3 K", "en"))) is Refused.GAP
    assert refusal(DEAL, str(typed_hit(VIEW, "K", "en", None))) is Refused.DOES_NOT_FIT
    assert refusal(DEAL, str(typed_hit(VIEW, "8", "en", 3))) is Refused.NO_SUCH_SPREAD


def test_a_card_that_is_not_held_is_named():
    with pytest.raises(Lacking):
        typed_discard(VIEW, "Q", "en")


def test_before_drawing_that_is_the_reason_whatever_was_typed():
    with pytest.raises(Illegal) as early:
        typed_discard(position(["2C", "3C"]).view(0), "Q", "en")
    assert early.value.reason is Refused.DRAW_FIRST


@pytest.mark.parametrize(
    "text",
    ["8 on 2", "8h 2", "8 #2", "#2 8", "hit 2 8h", "Hit 8♥ on 2 (8♣–8♠)", "Læg 8♥ til 2", "8 na 2"],
)
def test_the_spread_may_be_named_in_the_text_as_the_buttons_name_it(text):
    assert str(typed_hit(VIEW, text, "en")) == "hit 2 8H"


def test_a_last_number_that_is_both_a_card_and_a_spread_is_asked_about():
    view = after_drawing("2H 3H KC", ["8C 8D 8S", "4H 5H 6H"]).view(0)
    with pytest.raises(Ambiguous) as doubt:
        typed_hit(view, "3 2", "en")
    assert doubt.value.moves == ("hit 2 2H 3H", "hit 2 3H")
