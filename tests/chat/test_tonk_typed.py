"""Tonk by commands: cards as people type them, suggestions, and refusals that teach."""

from msgspec.structs import asdict

from bot.screens.text import cards
from tests.chat.tonk import after_drawing
from tests.engine.tonk.table import position

TWO_SPREADS = ["7C 7D 7S", "4H 5H 6H"]


async def test_suits_may_be_left_out_where_the_hand_makes_them_plain(evening):
    ana, bo, _cira = await evening.sit_at("tonk", after_drawing("2C 2D 3H 3C 4C 9D", TWO_SPREADS))
    await ana.slash("tonk spread", cards="432")
    await ana.slash("tonk hit", cards="3")
    await ana.slash("tonk discard", card="9")
    assert cards(ana.view.hand) == "2♦"
    assert bo.on_turn


async def test_several_cards_hit_at_once(evening):
    ana, *_others = await evening.sit_at("tonk", after_drawing("7H 8H 9D", TWO_SPREADS))
    await ana.slash("tonk hit", cards="8 7")
    assert cards(ana.view.spreads[1]) == "4♥ 5♥ 6♥ 7♥ 8♥"


async def test_a_card_that_fits_two_spreads_gets_a_button_for_each(evening):
    deal = after_drawing("7H 9D", TWO_SPREADS)
    ana, *_others = await evening.sit_at("tonk", deal)
    for label, spread in (("Hit 7♥ on 1", "7♣ 7♦ 7♥ 7♠"), ("Hit 7♥ on 2", "4♥ 5♥ 6♥ 7♥")):
        async with evening.refusing(ana, "Which move do you mean?"):
            await ana.slash("tonk hit", cards="7")
        await ana.press(label)
        assert spread in map(cards, ana.view.spreads)
        await evening.rig(ana, **asdict(deal))


async def test_a_hits_spread_is_named_by_the_option_or_in_the_text(evening):
    deal = after_drawing("7H 9D", TWO_SPREADS)
    ana, *_others = await evening.sit_at("tonk", deal)
    for options in ({"cards": "7", "spread": 2}, {"cards": "Hit 7♥ on 2"}, {"cards": "7h 2"}):
        await ana.slash("tonk hit", **options)
        assert cards(ana.view.spreads[1]) == "4♥ 5♥ 6♥ 7♥"
        await evening.rig(ana, **asdict(deal))


async def test_a_suggested_hit_names_its_spread(evening):
    ana, *_others = await evening.sit_at("tonk", after_drawing("7H 9D", TWO_SPREADS))
    on_the_set, on_the_run = await ana.suggestions("tonk hit", "cards", "7")
    assert "7♣ 7♦ 7♠" in on_the_set["name"]
    await ana.slash("tonk hit", cards=on_the_run["name"])
    assert cards(ana.view.spreads[1]) == "4♥ 5♥ 6♥ 7♥"


async def test_only_legal_spreads_and_discards_are_suggested(evening):
    ana, bo, _cira = await evening.sit_at("tonk", after_drawing("4H 5H 6H TC TD"))
    assert await ana.suggested("tonk spread", "cards", "") == ["4♥ 5♥ 6♥"]
    assert await ana.suggested("tonk discard", "card", "1") == ["10♣", "10♦"]
    assert await ana.suggested("tonk hit", "cards", "") == []
    assert await bo.suggested("tonk discard", "card", "") == []


async def test_each_wrong_move_before_drawing_has_its_own_reason(evening):
    deal = position(["4H 5H 6H 7D", "3H"], ["7C 7H 7S"], wait_turns=1)
    ana, _bo = await evening.sit_at("tonk", deal)
    for command, options, reason in [
        ("discard", {"card": "7"}, "First draw"),
        ("spread", {"cards": "456"}, "First draw"),
        ("hit", {"cards": "7"}, "First draw"),
        ("knock", {}, "until your next turn"),
    ]:
        async with evening.refusing(ana, reason):
            await ana.slash(f"tonk {command}", **options)


async def test_each_wrong_move_after_drawing_has_its_own_reason(evening):
    ana, *_others = await evening.sit_at("tonk", after_drawing("AD 9D 9C QD KD", TWO_SPREADS))
    for command, options, reason in [
        ("knock", {}, "before you draw"),
        ("draw", {}, "already have"),
        ("take", {}, "already have"),
        ("discard", {"card": "2s"}, "do not hold `2♠`"),
        ("discard", {"card": "9"}, "Which move do you mean?"),
        ("discard", {"card": "q k"}, "one card"),
        ("spread", {"cards": "9 9"}, "at least three"),
        ("spread", {"cards": "9 9 q"}, "no spread"),
        ("spread", {"cards": "q k a"}, "ace is low"),
        ("spread", {"cards": "9d q k"}, "`10♦` and `J♦` are missing"),
        ("hit", {"cards": "k"}, "does not fit"),
        ("hit", {"cards": "k", "spread": 3}, "no such spread"),
        ("hit", {"cards": "k", "spread": 0}, "no such spread"),
    ]:
        async with evening.refusing(ana, reason):
            await ana.slash(f"tonk {command}", **options)


async def test_a_hit_needs_a_spread_on_the_table(evening):
    ana, *_others = await evening.sit_at("tonk", after_drawing("9D KD"))
    async with evening.refusing(ana, "no spread on the table"):
        await ana.slash("tonk hit", cards="9")
