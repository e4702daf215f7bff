"""`/tunge play`: cards as people type them, suggestions, and refusals that teach."""

from msgspec.structs import asdict, replace

from bot.screens.text import ranks
from engine.cards import read_cards
from tests.engine.tunge.table import endgame, position

HANDS = ["A 3 5 6 6 7 8 9 10 J Q K", "2 2"]


async def test_cards_are_read_as_people_type_them(evening):
    deal = position(HANDS)
    ana, _bo = await evening.sit_at("tunge", deal)
    for typed, laid in {
        **dict.fromkeys(["7 8 9", "789", "7-8-9", "7,8,9", "9 7 8", "7c 8♣️ 9"], "7-8-9"),
        **dict.fromkeys(["10 j q", "t j q"], "10-J-Q"),
        "9 8 7": "9-8-7",
        "A-6-6": "A-6-6",
        "q k a": "A-Q-K",
    }.items():
        await ana.slash("tunge play", cards=typed)
        assert ranks(ana.view.previous) == laid, typed
        await evening.rig(ana, **asdict(deal))


async def test_the_players_language_decides_and_what_it_leaves_open_is_asked(evening):
    deal = replace(position(HANDS), hands=(read_cards("9C TC JD QH"), read_cards("2C 2D")))
    ana, _bo = await evening.sit_at("tunge", deal)
    await ana.slash("cards preferences")
    await ana.choose("Language", "Dansk")
    await ana.slash("tunge play", cards="10 J D")
    assert ranks(ana.view.previous) == "10-J-Q"
    await evening.rig(ana, **asdict(deal))
    async with evening.refusing(ana, "Hvilket træk mener du?"):
        await ana.slash("tunge play", cards="10 Jd")
    await ana.press("Spil 10-J-Q")
    assert ranks(ana.view.previous) == "10-J-Q"


async def test_each_wrong_play_has_its_own_reason_and_costs_no_turn(evening):
    ana, _bo = await evening.sit_at("tunge", position(HANDS))
    for typed, reason in {
        "7": "single card",
        "5 7": "the 6 is missing",
        "a 3 6": "4 and 5 are missing",
        "6 6 7": "neither a run",
        "3 4": "do not hold `4`",
        "7h 8": "do not hold `7♥`",
        "6 6 6": "only 2",
        "7 x": "“x” is not a card",
        "@everyone": "“@\u200beveryone” is not a card",
        ",": "Type cards like",
        "7 " * 200: "too long",
    }.items():
        async with evening.refusing(ana, reason):
            await ana.slash("tunge play", cards=typed)
    async with evening.refusing(ana, "only when the stock is empty"):
        await ana.slash("tunge pass")


async def test_the_endgame_has_its_own_reasons(evening):
    ana, bo = await evening.sit_at("tunge", endgame(["5 6", "2 2"], previous="5 6 7"))
    async with evening.refusing(ana, "repeats"):
        await ana.slash("tunge play", cards="5 6")
    async with evening.refusing(ana, "no drawing"):
        await ana.slash("tunge draw")
    await ana.slash("tunge pass")
    assert bo.on_turn


async def test_suggestions_narrow_as_one_types_and_begin_with_what_was_typed(evening):
    ana, _bo = await evening.sit_at("tunge", position(["3 7 8 9 10", "2 2"]))
    assert set(await ana.suggested("tunge play", "cards", "7")) == {"7-8", "7-8-9", "7-8-9-10"}
    assert set(await ana.suggested("tunge play", "cards", "1")) == {"9-10", "8-9-10", "7-8-9-10"}
    assert (await ana.suggested("tunge play", "cards", "98"))[0] == "9-8"
    assert await ana.suggested("tunge play", "cards", "3") == []
    assert await ana.suggested("tunge play", "cards", "xyz") == []


async def test_a_suggestion_plays_even_if_the_client_sends_its_whole_label(evening):
    ana, _bo = await evening.sit_at("tunge", position(["7 8 K", "2 2"], previous="7 7"))
    (choice,) = await ana.suggestions("tunge play", "cards", "")
    assert "Bo picks up 1" in choice["name"]
    await ana.slash("tunge play", cards=choice["name"])
    assert ranks(ana.view.hand) == "K"


async def test_nothing_is_suggested_out_of_turn_or_to_an_onlooker(evening):
    _ana, bo = await evening.sit_at("tunge", position(HANDS))
    for person in (bo, evening.cira):
        assert await person.suggested("tunge play", "cards", "") == []
