from random import Random
from statistics import fmean

import pytest
from msgspec.structs import replace

from engine.cards import DECK, read_card, read_cards
from engine.games import GAMES
from engine.tonk.events import TurnedOver
from engine.tonk.spreads import count
from tests.computers.positions import TONK, TUNGE, after, dealt, tonk, wandering


def imagined(game, deal, seat, times=20):
    return [game.imagine(deal.view(seat), Random(seed)) for seed in range(times)]


@pytest.mark.parametrize("name", GAMES)
def test_an_imagined_deal_gives_the_same_view_and_holds_each_card_once(name):
    game, rng = GAMES[name], Random(0)
    for deal in wandering(name)[::3]:
        view = deal.view(rng.choice([None, *range(len(deal.hands))]))
        guess = game.imagine(view, rng)
        assert guess.view(view.seat) == view
        places = (*guess.hands, guess.stock, guess.pile, *getattr(guess, "spreads", ()))
        cards = [card for place in places for card in place]
        set_aside = 48 - 12 * len(deal.hands) if deal.rules.get("short_stock") else 0
        assert len(set(cards)) == len(cards) == len(DECK) - set_aside
        assert all(list(hand) == sorted(hand) for hand in guess.hands)


@pytest.mark.parametrize("name", GAMES)
def test_a_card_that_went_from_the_pile_to_a_hand_or_the_stock_is_imagined_there(name):
    game, rng = GAMES[name], Random(0)
    once_on_pile, followed = set(), 0
    for deal in wandering(name):
        if not deal.events:
            once_on_pile = set()
        once_on_pile.update(deal.pile, *[getattr(e, "off_pile", ()) for e in deal.events[-2:]])
        guess = game.imagine(deal.view(deal.turn), rng)
        for real, guessed in zip(deal.hands, guess.hands, strict=True):
            assert once_on_pile & set(real) <= set(guessed)
            followed += len(once_on_pile & set(real))
    assert followed > 100


def test_a_turned_over_pile_is_imagined_in_its_order():
    turned = [d for d in wandering("tonk") if any(isinstance(e, TurnedOver) for e in d.events)]
    assert len(turned) > 50
    for deal in turned:
        assert TONK.imagine(deal.view(deal.turn), Random(0)).stock == deal.stock


@pytest.mark.parametrize("game", [TUNGE, TONK])
def test_any_unseen_card_may_be_imagined_in_a_rivals_hand(game):
    deal = dealt(game, {}, 2, seed=0)
    guessed = {card for guess in imagined(game, deal, 0, times=120) for card in guess.hands[1]}
    assert guessed == set(DECK) - {*deal.hands[0], *deal.pile}


def test_a_rival_who_throws_a_low_card_is_imagined_with_a_low_count():
    def rivals_count(discard):
        deal = replace(tonk("7C 8D 9S TD JH", rival="AC 2D 3H 5S KD"), turn=1)
        deal = after(TONK, deal, "draw", f"discard {discard}")
        return fmean(count(guess.hands[1]) for guess in imagined(TONK, deal, 0))

    assert rivals_count("5S") + 8 < rivals_count("KD")


def test_a_taken_card_is_no_longer_imagined_in_the_hand_that_threw_it_back():
    deal = after(TONK, tonk("7C 8D 9S TD JH", top="2H"), "take", "discard JH", "draw", "discard QD")
    assert all(read_card("2H") in guess.hands[0] for guess in imagined(TONK, deal, 1))
    deal = after(TONK, deal, "draw", "discard 2H")
    assert deal.pile[-1:] == read_cards("2H")
    assert all(read_card("2H") not in guess.hands[0] for guess in imagined(TONK, deal, 1))
