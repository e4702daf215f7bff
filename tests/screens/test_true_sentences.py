"""What the screens say of a position, checked against the engine over many positions."""

import re
from collections import Counter
from functools import cache
from itertools import combinations
from random import Random

import pytest
from msgspec.structs import replace

from bot.screens.controls import MoveTarget
from bot.screens.games import SCREENS
from bot.screens.lesson import landing_screen, task_screen
from bot.screens.parts import screen
from bot.screens.text import cards, rank, ranks
from engine.cards import ACE, DECK, ranks_of
from engine.errors import Illegal
from engine.games import GAMES
from engine.tonk.events import Discarded
from engine.tonk.moves import KNOCK, Spread
from engine.tunge.combinations import fault, in_laying_order
from engine.tunge.events import PickedUp
from engine.tunge.moves import Play
from tests.chat.messages import as_read, walk

NAMES = ["Ana", "Bo", "Cira", "Dan"]


@cache
def positions(game, deals=40):
    """Every position of some deals under random house rules, with a move in three at random."""
    found, game = [], GAMES[game]
    for seed in range(deals):
        rng = Random(seed)
        rules = {rule.name: rng.choice(rule.values) for rule in game.house_rules}
        deal = game.deal(tuple(rng.sample(DECK, 52)), 0, game.players(rules)[-1], rules)
        while deal.turn is not None:
            found.append(deal)
            careless = rng.random() < 1 / 3
            deal = deal.play(
                rng.choice(deal.legal()) if careless else game.normal(deal.view(deal.turn))
            )
    return found


def offered(game, deal, chosen=None):
    """The words of a turn's controls, and the label of each move on offer."""
    names, view = NAMES[: len(deal.hands)], deal.view(deal.turn)
    controls = SCREENS[game].controls(view, names, MoveTarget(1, 1), chosen)
    parts, moves = list(walk(screen(*controls.parts).components)), {}
    for part in parts:
        if part.get("custom_id", "").startswith("move:"):
            for each in part.get("options", [part]):
                move = each.get("value") or part["custom_id"].split(":")[3]
                moves[GAMES[game].read_move(move)] = as_read(each["label"])
    return as_read("\n".join(part.get("content", "") for part in parts)), moves


def test_no_line_can_break_inside_the_combination_that_ended_a_deal():
    last_moves = (deal.play(move) for deal in positions("tunge") for move in deal.legal())
    ends = [deal.view(None) for deal in last_moves if deal.turn is None]
    told = " ".join(SCREENS["tunge"].ending(view, NAMES)[0] for view in ends)
    assert set(re.findall("-(.)", told)) == {"\u2060"}


def refusal(game, deal, move):
    try:
        deal.play(move)
    except Illegal as illegal:
        return SCREENS[game].refusal(illegal, deal.view(deal.turn))
    return ""


def test_a_button_of_tunge_says_what_its_play_forces():
    for deal in positions("tunge"):
        moves = offered("tunge", deal)[1]
        plays = [move for move in moves if isinstance(move, Play)]
        assert len(plays) <= 4
        assert set(moves) - set(plays) == {m for m in deal.legal() if not isinstance(m, Play)}
        assert bool(plays) == any(isinstance(move, Play) for move in deal.legal())
        for play in plays:
            after, says = deal.play(play), ranks(play.cards)
            for event in after.events[len(deal.events) :]:
                if isinstance(event, PickedUp):
                    says += f" · {NAMES[event.seat]} +{len(event.matched)}"
            assert moves[play] == (f"{says} · go out" if after.outcome else says)


def test_choose_cards_reaches_what_any_play_of_tunge_leads_to():
    def leads_to(deal, play):
        after = deal.play(play)
        return [ranks_of(hand) for hand in after.hands], sorted(ranks_of(after.previous))

    for deal in positions("tunge")[::10]:
        for play in (move for move in deal.legal() if isinstance(move, Play)):
            ways = offered("tunge", deal, play.cards)[1]
            assert leads_to(deal, play) in [leads_to(deal, m) for m in ways if isinstance(m, Play)]


def test_a_hand_of_tunge_with_no_play_is_told_the_true_reason():
    told = Counter()
    for deal in positions("tunge"):
        hand = deal.hands[deal.turn]
        if any(isinstance(move, Play) for move in deal.legal()):
            continue
        text = offered("tunge", deal)[0]
        holds_one = any(not fault(in_laying_order(pair)) for pair in combinations(hand, 2))
        assert ("barred" in text, "no combination" in text) == (holds_one, not holds_one)
        assert not holds_one or (not deal.stock and f"`{ranks(deal.previous)}`." in text)
        told[holds_one] += 1
    assert len(told) == 2


def test_the_picture_of_a_hand_of_tunge_holds_combinations_and_cards_that_fit_none():
    for deal in positions("tunge"):
        hand = deal.hands[deal.turn]
        groups, lone = SCREENS["tunge"].grouped(hand)
        assert sorted(sum(groups, lone)) == list(hand)
        assert not any(map(fault, groups))
        assert all(fault(in_laying_order(pair)) for pair in combinations(lone, 2))


def test_the_reason_why_cards_are_no_play_of_tunge_is_true_of_them():
    rng = Random(0)
    for deal in positions("tunge"):
        hand = deal.hands[deal.turn]
        chosen = in_laying_order(tuple(sorted(rng.sample(hand, min(len(hand), rng.randint(1, 4))))))
        rest = [card.rank for card in chosen if card.rank != ACE]
        text = refusal("tunge", deal, Play(chosen))
        if "missing" in text:
            gaps = set(range(min(rest), max(rest))) - set(rest)
            assert re.findall(r"\b(?:\d+|[JQK])\b", text.partition(":")[2]) == [
                *map(rank, sorted(gaps))
            ]
        elif "neither" in text:
            assert 1 < len(set(rest)) < len(rest)
        elif "repeats" in text:
            assert not deal.stock and Counter(ranks_of(chosen)) <= Counter(ranks_of(deal.previous))
        else:
            assert ("single card" in text) == (len(chosen) == 1) == bool(text)


def test_the_reason_why_cards_are_no_spread_is_true_of_them():
    deal = next(each for each in positions("tonk") if each.drawn)
    told, rng = set(), Random(0)
    for _ in range(2000):
        pool = rng.choice([DECK, DECK[::4], DECK[:4] + DECK[-8:]])
        chosen = tuple(sorted(rng.sample(pool, rng.randint(2, 4))))
        holding = replace(deal, turn=0, hands=(chosen, ()))
        text = refusal("tonk", holding, Spread(chosen))
        one_suit, numbers = len({card.suit for card in chosen}) == 1, set(ranks_of(chosen))
        truths = {
            "at least three": len(chosen) < 3,
            "is no spread": not one_suit and len(numbers) > 1,
            "ace is low": one_suit and {ACE, 13} <= numbers,
            "missing": one_suit and max(numbers) - min(numbers) >= len(numbers),
        }
        said = [words for words in truths if words in text]
        assert all(map(truths.get, said)) and bool(said) == bool(text)
        told.update(said)
    assert told == set(truths)


def test_a_turn_of_tonk_offers_every_move_and_calls_only_a_true_tonk():
    for deal in positions("tonk"):
        moves = offered("tonk", deal)[1]
        assert set(moves) == set(deal.legal())
        for move, label in moves.items():
            emptied = not deal.play(move).hands[deal.turn]
            assert ("Tonk!" in label) == (emptied and not str(move).startswith("discard"))


def test_the_mark_on_a_player_of_tonk_counts_the_turns_until_they_may_knock():
    waits = set()
    for deal in (each for each in positions("tonk") if not each.drawn):
        mark = SCREENS["tonk"].mark(deal.view(deal.turn), deal.turn) or ""
        assert bool(mark) == (KNOCK not in deal.legal())
        if found := re.search(r"for (\d) more|next turn", mark):
            finished = sum(e.seat == deal.turn and isinstance(e, Discarded) for e in deal.events)
            waits.add(left := int(found[1] or 1))
            assert finished + left == deal.rules["wait_turns"]
    assert waits == {1, 2, 3}


def holds(deal, text):
    return Counter(text.split()) <= Counter(ranks(deal.hands[0]).split("-"))


# What each step's correction claims of the position after a wrong move.
CLAIMS = {
    "tunge": [
        lambda after: any(holds(after, one) for one in "456"),
        None,
        lambda after: holds(after, "9 9"),
        lambda after: holds(after, "Q"),
        lambda after: not any(isinstance(event, PickedUp) for event in after.events),
        lambda after: after.passes == 1,
        lambda after: after.hands[0],
    ],
    "tonk": [
        lambda after: cards(after.pile[-1:]) == "2♠",
        lambda after: after.pile[-1].rank < 10,
        lambda after: holds(after, "K"),
        lambda after: after.turn == 1,
        lambda after: after.outcome.winners == (0,),
        lambda after: after.drawn,
        lambda after: after.drawn,
    ],
}


def test_a_lessons_correction_is_true_of_every_wrong_move(game):
    for step, claim in zip(SCREENS[game].lesson(), CLAIMS[game], strict=True):
        wrong = [move for move in step.deal.legal() if not step.is_right(move)]
        assert all(claim(step.deal.play(move)) for move in wrong)
        assert any(map(step.is_right, offered(game, step.deal)[1]))


@pytest.mark.parametrize(
    ("game", "words"),
    [
        ("tunge", ["pile", "stock", "run", "set", "pick", "pass", "go(es)? out"]),
        (
            "tonk",
            ["pile", "stock", "count", "discard", "spread", "hit", "tonk!", "knock", "caught"],
        ),
    ],
)
def test_a_lesson_explains_each_word_where_it_first_uses_it(game, words):
    screens = []
    for number, step in enumerate(SCREENS[game].lesson()):
        screens += [
            task_screen(game, number, mistake=step.correction),
            landing_screen(game, number, next(filter(step.is_right, step.deal.legal()))),
        ]
    texts = [
        " ".join(part.get("content") or part.get("label", "") for part in walk(each.components))
        for each in screens
    ]
    for word in words:
        first = next(text for text in texts if re.search(rf"\b{word}", text, re.IGNORECASE))
        assert re.search(rf"\*\*{word}", first, re.IGNORECASE), word
