import hashlib

import pytest

from engine.cards import DECK, write_cards
from engine.games import GAMES
from engine.match import merit, places
from engine.shuffle import Shuffle, commitment
from tests.engine.helpers import random_match

SHUFFLE = Shuffle(bytes(range(32)), "1")


def test_the_published_secret_and_salt_give_the_published_deck_and_dealer():
    assert write_cards(SHUFFLE.deck(1)[:5]) == "KD 2D 4H QC QH"
    assert SHUFFLE.first_dealer(3) == 2


def test_each_deal_and_each_salt_has_a_whole_deck_of_its_own():
    decks = {SHUFFLE.deck(1), SHUFFLE.deck(2), Shuffle(SHUFFLE.secret, "2").deck(1)}
    assert [tuple(sorted(deck)) for deck in decks] == [DECK] * 3


def test_the_commitment_is_the_sha256_of_the_secrets_bytes():
    assert commitment(SHUFFLE.secret) == hashlib.sha256(bytes(range(32))).hexdigest()


def test_a_printed_shuffle_does_not_show_its_secret():
    assert SHUFFLE.secret.hex() not in repr(SHUFFLE)
    assert repr(SHUFFLE.secret) not in repr(SHUFFLE)


@pytest.mark.parametrize("game", GAMES)
def test_the_deal_moves_one_seat_left(game):
    positions, _ = random_match(game, players=3, deals=4)
    first = positions[0].shuffle.first_dealer(3)
    dealers = {match.dealt: match.dealer for match in positions}
    assert list(dealers.values()) == [first, (first + 1) % 3, (first + 2) % 3, first]


@pytest.mark.parametrize("game", GAMES)
def test_a_match_is_the_agreed_number_of_deals_and_their_scores_add_up(game):
    positions, _ = random_match(game, deals=3)
    scores = [match.deal.outcome.scores for match in positions if match.deal.outcome]
    assert len(scores) == 3
    assert positions[-1].totals == (sum(s[0] for s in scores), sum(s[1] for s in scores))
    for match in positions[0], positions[-1]:
        with pytest.raises(ValueError, match="no next deal"):
            match.next_deal()


def test_a_match_is_three_deals_of_tunge_or_seven_of_tonk_by_default():
    assert (GAMES["tunge"].default_deals, GAMES["tonk"].default_deals) == (3, 7)


def test_the_lowest_total_wins_tunge_and_the_highest_wins_tonk():
    assert places([merit(GAMES["tunge"], total) for total in (3, 8)]) == (1, 2)
    assert places([merit(GAMES["tonk"], total) for total in (3, 8)]) == (2, 1)


def test_equal_totals_share_a_place():
    assert places([5, 9, 9, 1]) == (3, 1, 1, 4)


def test_every_deal_of_tonk_sums_to_zero():
    positions, _ = random_match("tonk", players=4, deals=50, **GAMES["tonk"].presets["classic"])
    assert [sum(deal.outcome.scores) for deal in positions[-1].finished] == [0] * 50
