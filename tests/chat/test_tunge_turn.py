"""A turn of Tunge by buttons: the plays, Choose cards, Draw and Pass."""

import pytest
from msgspec.structs import replace

from bot.screens.games import SCREENS
from bot.screens.text import card, ranks
from engine.cards import DECK
from tests.engine.tunge.table import endgame, laying, position


def chosen(person, text):
    return laying(person.table.match.deal, text).cards


async def test_a_usual_turn_is_one_tap_and_says_what_it_forces(evening):
    ana, bo = await evening.sit_at("tunge", position(["7 8 9 K", "Q Q"], previous="6 7 8"))
    assert not ana.hand.selects
    await ana.press("7-8-9 · Bo +2")
    assert "Ana: `7-8-9` · Bo +2" in evening.table.text
    assert "Bo picked up 2" in ana.hand_text
    assert "You picked up 2" in bo.hand_text
    assert bo.on_turn and bo.holds_what_is_shown
    assert ana.moves_on_screen() == {}


async def test_the_buttons_are_the_plays_that_leave_no_lone_card(evening):
    ana, _bo = await evening.sit_at("tunge", position(["4 5 6 6 7", "Q Q"]))
    assert {"4-5-6", "6-7"} <= set(ana.hand.buttons)
    await ana.choose_cards(chosen(ana, "4 5 6 7"))
    assert "leaves lone 6" in ana.hand_text


async def test_a_reverse_is_offered_only_where_the_pick_up_differs(evening):
    ana, _bo = await evening.sit_at("tunge", endgame(["2 3 8 9 10", "Q Q"], previous="6 7 8"))
    for cards, ways in {"8 9 10": ["Play 8-9-10", "Play 10-9-8"], "2 3": ["Play 2-3"]}.items():
        await ana.choose_cards(chosen(ana, cards))
        assert [label for label in ana.hand.buttons if label.startswith("Play")] == ways


async def test_a_hand_of_repeats_is_told_what_is_barred_and_why(evening):
    ana, _bo = await evening.sit_at("tunge", endgame(["5 6 K", "Q Q"], previous="5 6 7"))
    assert "stock empty, `5-6` is barred: it only repeats `5-6-7`" in ana.hand_text


async def test_choose_cards_previews_before_it_plays(evening):
    ana, _bo = await evening.sit_at("tunge", position(["7 8 9 K", "Q Q"], previous="6 7 8"))
    await ana.choose_cards(chosen(ana, "9 7 8"))
    assert "Bo picks up 2" in ana.hand_text
    assert ana.on_turn and "Play 9-8-7" not in ana.hand.buttons
    await ana.press("Play")
    assert "7-8-9" in evening.table.text


async def test_the_preview_says_why_not(evening):
    ana, _bo = await evening.sit_at("tunge", position(["5 7 8 K", "Q Q"]))
    await ana.choose_cards(chosen(ana, "5 7"))
    assert "6 is missing" in ana.hand_text
    assert not ana.hand.button("Play")
    await ana.choose_cards([])
    assert "missing" not in ana.hand_text


async def test_a_run_played_downwards_hands_over_its_other_end(evening):
    ana, bo = await evening.sit_at("tunge", endgame(["2 8 9 10", "Q Q"], previous="6 7 8"))
    await ana.choose_cards(chosen(ana, "8 9 10"))
    await ana.press("Play 10-9-8")
    assert ranks(bo.view.hand) == "8-Q-Q"


async def test_a_drawn_card_is_seen_by_its_drawer_alone(evening):
    ana, bo = await evening.sit_at("tunge", position(["4 K", "Q Q"], stock="9 2"))
    await ana.press("Draw")
    assert "You drew `9♣`" in ana.hand_text
    assert "9♣" not in evening.table.text + bo.hand_text


async def test_the_table_says_what_changes_when_the_stock_runs_out(evening):
    ana, bo = await evening.sit_at("tunge", position(["4 K", "Q Q"], stock="9"))
    await ana.press("Draw")
    assert "stock empty" in evening.table.text
    assert "Pass" in bo.hand.buttons and "Draw" not in bo.hand.buttons


async def test_no_card_is_made_or_lost_when_the_stock_runs_out_during_a_pick_up(evening):
    deal = position(["6 7 8 K", "Q Q"], previous="6 7 8", stock="2")
    ana, bo = await evening.sit_at("tunge", deal)
    await ana.press("6-7-8")
    assert ranks(bo.view.hand) == "2-7-8-Q-Q"
    assert ranks(bo.view.pile) == "6-7-8-6"
    assert bo.holds_what_is_shown


async def test_a_blocked_deal_shows_every_hand_and_explains_its_score(evening):
    ana, bo = await evening.sit_at("tunge", endgame(["A 4", "2 K"]))
    await ana.press("Pass")
    await bo.press("Pass")
    for words in ("Bo wins the deal", "A♣ 4♣", "11 + 4", "2♣ K♣", "12 points"):
        assert words in evening.table.text


@pytest.mark.parametrize("size", [26, 40, 50])
async def test_every_card_of_a_huge_hand_can_be_chosen_and_played(evening, size):
    deal = replace(position(["2", "2"]), hands=(DECK[:size], DECK[50:]), stock=DECK[size:50])
    ana, _bo = await evening.sit_at("tunge", deal)
    await ana.press("Choose cards")
    halves = [prompt for prompt in ana.hand.selects if prompt.startswith("Choose cards")]
    offered = [label for prompt in halves for label in ana.hand.options(prompt)]
    assert offered == [card(one) for one in DECK[:size]]
    assert len(await ana.suggested("tunge play", "cards", "")) == 25
    across_both_halves = DECK[:size:4]
    await ana.choose_cards(across_both_halves)
    evening.check()
    await ana.press("Play")
    assert ana.view.previous == across_both_halves


async def test_under_must_play_pass_is_neither_offered_nor_taken_while_there_is_a_play(evening):
    ana, _bo = await evening.sit_at("tunge", endgame(["7 8 K", "Q"], must_play=True))
    assert "Pass" not in ana.hand.buttons
    await ana.slash("tunge pass")
    assert "may pass only if you have no play" in ana.told
    assert ana.on_turn


async def test_a_two_handed_lobby_suggests_the_short_stock_and_the_host_can_choose_it(evening):
    ana, _bo = await evening.sit("tunge", start=False)
    suggestion = SCREENS["tunge"].suggestion(ana.table.rules, 2)
    assert suggestion in evening.table.text
    await evening.set_rules(ana, {"short_stock": True})
    assert suggestion not in evening.table.text
    await ana.press("Start", on=ana.lobby)
    await evening.restart()
    assert ana.view.stock == 4
