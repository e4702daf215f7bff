"""A turn of Tonk by buttons, and the end of a deal."""

import re

from msgspec.structs import replace

from bot.screens.text import cards
from engine.cards import DECK, read_cards, without
from tests.chat.tonk import after_drawing
from tests.engine.tonk.table import position


def spreads(person):
    return [cards(spread) for spread in person.view.spreads]


async def test_a_plain_turn_is_two_taps_and_the_drawn_card_is_private(evening):
    ana, bo = await evening.sit_at("tonk", position(["2C 9D", "3H 4D"], stock="8S 7S"))
    assert "count 11" in ana.hand_text
    await ana.press("Draw")
    assert "You drew `8♠`" in ana.hand_text
    assert "count 19" in ana.hand_text
    assert [label for label in ana.hand.buttons if "new" in label] == ["8♠ · new"]
    await ana.press("9♦")
    assert bo.on_turn
    assert "9♦" in evening.table.text
    assert "8♠" not in evening.table.everything + bo.hand.everything


async def test_a_card_taken_from_the_pile_is_named_to_all(evening):
    ana, bo = await evening.sit_at("tonk", position(["2C 9D", "3H 4D"], pile="7H"))
    await ana.press("Take 7♥")
    assert "took `7♥`" in evening.table.text
    assert "took `7♥`" in bo.hand_text


async def test_a_spread_is_numbered_and_stands_under_its_owner(evening):
    ana, *_others = await evening.sit_at("tonk", after_drawing("4H 5H 6H 9C 2D", ["8C 8D 8S"]))
    await ana.press("Spread 4♥ 5♥ 6♥")
    assert re.search(r"Ana.*\n-# ↳ .*2:\s`4♥ 5♥ 6♥`", evening.table.text)
    assert re.search(r"You.*2:\s`4♥ 5♥ 6♥`", ana.hand_text)
    assert ana.on_turn


async def test_a_four_and_then_a_three_both_hit_five_six_seven(evening):
    ana, *_others = await evening.sit_at("tonk", after_drawing("3H 4H 9C", ["5H 6H 7H"]))
    assert not ana.hand.button("Hit 3♥")
    await ana.press("Hit 4♥")
    await ana.press("Hit 3♥")
    assert spreads(ana) == ["3♥ 4♥ 5♥ 6♥ 7♥"]


async def test_where_a_card_fits_a_set_and_a_run_the_player_chooses(evening):
    ana, *_others = await evening.sit_at("tonk", after_drawing("7H 9C", ["7C 7D 7S", "4H 5H 6H"]))
    assert ana.hand.button("Hit 7♥ on 1")
    await ana.press("Hit 7♥ on 2")
    assert spreads(ana) == ["7♣ 7♦ 7♠", "4♥ 5♥ 6♥ 7♥"]


async def test_knock_is_offered_only_once_it_is_allowed(evening):
    ana, bo = await evening.sit_at("tonk", position(["2C 9D", "3H 4D"], wait_turns=1))
    assert not ana.hand.button("Knock")
    await ana.finish_turn()
    await bo.finish_turn()
    assert ana.hand.button("Knock")


async def test_the_turns_until_a_knock_are_counted_down(evening):
    ana, bo = await evening.sit_at("tonk", position(["2C 9D", "3H QD"], wait_turns=3))
    for wait in ("for 3 more turns", "for 2 more turns", "until your next turn"):
        assert wait in ana.hand_text
        await ana.press("Draw")
        await ana.slash("tonk knock")
        assert wait in ana.told
        await ana.finish_turn()
        await bo.finish_turn()
    assert ana.hand.button("Knock") and "🔒" not in ana.hand_text


async def test_a_player_whose_spread_was_hit_is_marked_until_they_may_knock(evening):
    deal = position(["4H 9C KD", "3S QD"], ["5H 6H 7H"], hit_delays_knock=True)
    ana, bo = await evening.sit_at("tonk", replace(deal, owners=(1,), drawn=True))
    await ana.press("Hit 4♥")
    assert re.search("Bo.*no knock", evening.table.text)
    await ana.press("K♦")
    assert "Your spread was hit" in bo.hand_text
    await bo.finish_turn()
    assert "no knock" not in evening.table.text


async def test_going_out_without_a_discard_is_a_tonk(evening):
    ana, bo, *_others = await evening.sit_at("tonk", after_drawing("4H 5H 6H"))
    await ana.press("Spread 4♥ 5♥ 6♥ · Tonk!")
    assert "**Tonk!** Ana went out" in evening.table.text
    assert "**Tonk!** You went out" in ana.hand_text
    assert "You pay Ana 1 point" in bo.hand_text


async def test_a_good_knock_is_paid_by_everyone(evening):
    ana, *_others = await evening.sit_at("tonk", position(["2C 3D", "6H", "9S"]))
    await ana.press("Knock (5)")
    for words in ("Ana wins the deal", "Bo pays Ana 1", "Cira pays Ana 1", "6♥", "count 9"):
        assert words in evening.table.text


async def test_a_knock_that_is_tied_and_undercut_is_paid_by_the_right_seats(evening):
    ana, *_others = await evening.sit_at("tonk", position(["TC", "9H", "TH"]))
    await ana.press("Knock")
    for words in ("caught", "Ana pays Bo 2", "Ana pays Cira 2", "Cira pays Bo 1"):
        assert words in evening.table.text
    assert ana.table.match.totals == (-4, 3, 1)


async def test_no_card_is_made_or_lost_when_the_stock_runs_out_again_and_again(evening):
    deal = position(["2C 9D", "3H QD"], stock="", pile="KD")
    await evening.sit_at("tonk", deal)
    for _ in range(4):
        mover = evening.on_turn
        await mover.press("Draw")
        assert "turned the pile over" in evening.table.text
        await mover.finish_turn()
    after = evening.ana.table.match.deal
    assert sorted(sum(after.hands, after.stock + after.pile)) == sorted(sum(deal.hands, deal.pile))


async def test_the_fullest_table_fits_and_offers_every_move(evening):
    """Four long names, as many spreads as their hands can lay, and a long suit to lay."""
    evening.people = [evening.person(f"{number}" + "*" * 31) for number in range(4)]
    ana, *_others = await evening.sit("tonk", 4, rules={"four_players": True, "hints": True})
    hand = read_cards("4H 5H 6H 7H 8H 9H")
    sets = [tuple(c for c in DECK if c.rank == rank and c not in hand) for rank in range(4, 10)]
    rest = without(DECK, sum(sets, hand))
    await evening.rig(
        ana,
        turn=0,
        hands=(hand[:-1], rest[:1], rest[1:2], rest[2:3]),
        spreads=tuple(sets),
        owners=(1, 1, 2, 2, 3, 3),
        stock=hand[-1:] + rest[4:],
        pile=rest[3:4],
    )
    await evening.people[1].slash("tonk end")
    await ana.press("Draw")
    await ana.press("Hint")
    evening.check()
    assert set(ana.moves_on_screen()) == set(map(str, ana.view.legal()))
