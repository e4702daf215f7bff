"""What every registered game must do, under each house rule and with each number of players."""

from random import Random

import msgspec
import pytest

from engine.cards import DECK, Card, read_card, write_cards
from engine.errors import Illegal
from engine.games import GAMES
from engine.house_rules import complete
from engine.record import assemble, read_record, replay, write_record
from engine.shuffle import Shuffle
from tests.engine.by_the_book import BOOKS

DEALS = 4
JUDGED_POSITIONS = 25


def tables():
    for game in GAMES.values():
        choices = [{rule.name: value} for rule in game.house_rules for value in rule.values[1:]]
        everything = {rule.name: rule.values[-1] for rule in game.house_rules}
        for title, chosen in {str(each): each for each in [{}, *choices, everything]}.items():
            rules = complete(game.house_rules, chosen)
            for players in game.players(rules):
                yield pytest.param((game, rules, players), id=f"{game.name}-{players}-{title}")


class Evening:
    """Random deals. `positions` holds each position with the seats and moves that led to it."""

    def __init__(self, game, rules, players):
        self.game, self.players = game, players
        self.rng = Random(f"{game.name} {rules} {players}")
        shuffle = Shuffle(self.rng.randbytes(32), "1")
        self.positions, moves = [], []
        for number in range(DEALS):
            dealer = (shuffle.first_dealer(players) + number) % players
            deal, history = game.deal(shuffle.deck(number + 1), dealer, players, rules), ()
            self.positions.append((deal, history))
            while deal.turn is not None:
                move = self.choose(deal, patient=number > 0)
                deal, history = deal.play(move), (*history, (deal.turn, str(move)))
                self.positions.append((deal, history))
            moves.append([move for _, move in history])
        self.record = assemble(game, rules, list("abcd")[:players], shuffle, moves)

    def choose(self, deal, patient):
        """Each kind of move is equally likely. Patient players rarely cut a deal short."""
        legal = deal.legal()
        verb = self.rng.choice(sorted({str(move).split()[0] for move in legal}))
        move = self.rng.choice([move for move in legal if str(move).startswith(verb)])
        if patient and deal.play(move).outcome and self.rng.random() < 0.95:
            return self.choose(deal, patient)
        return move


@pytest.fixture(scope="module", params=list(tables()))
def evening(request):
    return Evening(*request.param)


def cards_in(value):
    """Every card anywhere inside a value, so that a new field cannot leak unseen."""
    if isinstance(value, Card):
        return {value}
    if isinstance(value, msgspec.Struct):
        value = msgspec.structs.astuple(value)
    elif isinstance(value, dict):
        value = list(value.items())
    if isinstance(value, (tuple, list, set, frozenset)):
        return set().union(*map(cards_in, value))
    return set()


def laid_out(deal):
    """The cards that lie face up beside the pile."""
    words = msgspec.json.encode(deal.layout()).decode().split('"')
    return [card for card in DECK for _ in range(words.count(str(card))) if card not in deal.pile]


def accepts(attempt, move):
    try:
        attempt(move)
    except Illegal:
        return False
    return True


def test_each_of_the_52_cards_exists_once(evening):
    decks, aside = (recorded.deck for recorded in evening.record.deals), []
    for deal, history in evening.positions:
        if not history and deal.rules.get("short_stock"):
            aside = [read_card(card) for card in next(decks)[12 * evening.players + 4 :]]
        cards = [*sum(deal.hands, ()), *deal.stock, *deal.pile, *laid_out(deal), *aside]
        assert tuple(sorted(cards)) == DECK
        assert all(list(hand) == sorted(hand) for hand in deal.hands)


def test_the_moves_listed_and_accepted_are_just_those_that_the_rules_allow(evening):
    book = BOOKS[evening.game.name]
    open_ = [(deal, history) for deal, history in evening.positions if deal.turn is not None]
    for deal, history in Random(0).sample(open_, min(len(open_), JUDGED_POSITIONS)):
        hand, view = deal.hands[deal.turn], deal.view(deal.turn)
        listed = []
        for verb, cards in book.tries(deal, hand, deal.hands[deal.turn - 1][0]):
            move = evening.game.read_move(f"{verb} {write_cards(cards)}")
            allowed = book.allows(deal, hand, history, verb, cards)
            assert accepts(deal.play, move) == accepts(view.check, move) == allowed, (move, deal)
            if allowed and book.is_listed(verb, cards):
                listed.append(str(move))
        assert sorted(map(str, deal.legal())) == sorted(listed)


def test_only_the_seat_in_turn_has_moves(evening):
    for deal, _ in evening.positions[::5]:
        for seat in [None, *range(evening.players)]:
            assert list(deal.view(seat).legal()) == (deal.legal() if seat == deal.turn else [])


def test_a_view_and_its_events_hold_no_card_that_the_seat_has_not_seen(evening):
    face_up = set()
    for number, (deal, history) in enumerate(evening.positions):
        played = history[-1][1].split() if history else []
        face_up = face_up if history else set()
        face_up |= {*deal.pile, *(read_card(word) for word in played if word.isupper())}
        if deal.turn is not None and number % 7 == 0:
            assert cards_in(deal.view(None)) <= face_up
            for seat, hand in enumerate(deal.hands):
                assert set(hand) <= cards_in(deal.view(seat)) <= face_up | set(hand)


def test_a_finished_deal_has_no_moves_and_shows_every_hand(evening):
    finished = [deal for deal, _ in evening.positions if deal.outcome]
    assert len(finished) == DEALS
    for deal in finished:
        assert (deal.turn, deal.legal(), deal.view(None).shown) == (None, [], deal.hands)
        assert len(deal.outcome.scores) == evening.players


def test_a_record_replays_to_the_same_positions(evening):
    steps = replay(read_record(write_record(evening.record)))
    assert [step.deal for step in steps] == [deal for deal, _ in evening.positions]


def test_the_easy_computer_always_has_a_legal_move(evening):
    for deal, _ in evening.positions[::5]:
        if deal.turn is not None:
            assert evening.game.easy(deal.view(deal.turn)) in deal.legal()
