"""Solo play, and finding one's tables again."""

import pytest

from bot.tables.view import DAY


def solo_table(person, game):
    (table,) = person.evening.app.tables.private(person.evening.guild.id, person.id, game)
    return table


@pytest.mark.parametrize(("game", "seats"), [("tunge", 4), ("tonk", 3)])
async def test_solo_deals_at_once_in_private_and_leaves_the_channel_empty(evening, game, seats):
    ana = evening.ana
    await ana.slash(f"{game} solo", deals=1, level="easy")
    table = solo_table(ana, game)
    assert len(table.seats) == seats
    while table.id in evening.app.tables:
        await ana.use(ana.hand, *next(iter(ana.hand.moves.values())))
    assert evening.public == []
    assert await evening.rows("SELECT board FROM standings WHERE period <> 'all'") == [("easy",)]
    await ana.press("Rematch")
    assert solo_table(ana, game).options == table.options
    assert evening.public == []


async def test_solo_waits_while_its_player_sits_with_friends_and_resumes_anywhere(evening, game):
    ana = evening.ana
    await ana.slash(f"{game} solo")
    before = solo_table(ana, game)
    await evening.sit(game)
    while not ana.on_turn:
        await evening.bo.finish_turn()
    await ana.slash(f"{game} draw")
    assert solo_table(ana, game) == before
    await evening.restart(down=DAY)
    elsewhere = ana.elsewhere(evening.guild.create_text_channel("other"))
    await elsewhere.slash(f"{game} solo", deals=2)
    assert "that you had begun" in elsewhere.hand_text
    await elsewhere.slash(f"{game} draw")
    after = solo_table(ana, game)
    assert (after.id, after.moved) == (before.id, {0})


async def test_two_clicks_at_once_begin_one_match(evening, game):
    await evening.at_once(*(evening.ana.slash(f"{game} solo") for _ in range(2)))
    assert len(evening.app.tables) == 1


async def test_too_many_computers_get_a_reason(evening):
    async with evening.refusing(evening.ana, "seats only 3"):
        await evening.ana.slash("tonk solo", computers=3)


async def test_a_stranger_and_a_moderator_can_do_nothing_at_a_solo_table(evening, game):
    mia = evening.person("Mia", manage_messages=True)
    await evening.ana.slash(f"{game} solo")
    table = solo_table(evening.ana, game)
    await mia.slash("cards help")
    for id, values in [
        ("join:{}", None),
        ("mine:{}", None),
        ("moderate:{}", None),
        ("watch:{}", None),
    ]:
        async with evening.refusing(mia, "."):
            await mia.use(mia.private[0], id.format(table.id), values)


async def test_matches_against_computers_keep_nobody_from_a_table(evening):
    for number in range(10):
        await evening.sit("tunge", [evening.person(f"Idle {number}")], computers=1)
    await evening.ana.slash("tunge start")
    assert evening.ana.table


async def test_my_games_lists_my_turns_first_each_a_tap_from_its_hand(evening):
    ana = evening.ana
    await ana.slash("cards games")
    assert "no table" in ana.told
    await ana.slash("tonk start")
    await evening.abroad(ana)[0].slash("tonk solo")
    await ana.slash("tunge solo")
    await ana.slash("cards games")
    games = ana.private[-1]
    assert [line.split(" · ")[0] for line in games.text.splitlines()[1:]] == [
        *("**Your turn**", "-# Tunge", "Not started yet", "-# Tonk")
    ]
    assert games.ids == [f"mine:{solo_table(ana, 'tunge').id}", f"mine:{ana.table.id}"]


async def test_an_onlooker_chooses_which_table_to_watch(evening, game):
    await evening.sit(game)
    await evening.sit(game, evening.people[2:])
    onlooker = evening.person("Eva")
    await onlooker.slash(f"{game} table")
    await onlooker.choose("Table", "Ana, Bo")
    assert f"hand:{evening.ana.table.id}" in evening.public[-1].ids


async def test_someone_who_finds_every_lobby_full_is_offered_a_new_one(evening):
    await evening.sit("tonk", 3, start=False)
    await evening.dan.press("Join", on=evening.ana.lobby)
    assert evening.dan.private[-1].button("New table")
    await evening.dan.slash("tonk join")
    await evening.dan.press("New table")
    assert evening.dan.table.game_name == "tonk" and evening.dan.lobby


async def test_a_table_speaks_its_only_players_language_until_someone_joins(evening):
    ana = evening.ana
    await ana.slash("cards preferences")
    await ana.use(ana.private[-1], "prefer:language", ["sr"])
    await ana.slash("tunge start", computers=1)
    assert "Sedi" in ana.lobby.buttons
    await evening.bo.slash("tunge join")
    assert "Join" in ana.lobby.buttons
    await evening.bo.slash("tunge leave")
    await ana.press("Start", on=ana.lobby)
    assert "Moje karte" in evening.table.buttons


async def test_refused_typed_moves_do_not_pile_up_under_the_hand(evening):
    mover, other = evening.in_turn(await evening.sit("tunge"))
    for _ in range(3):
        await mover.slash("tunge play", cards="nonsense")
        await other.slash("tunge draw")
    assert (len(mover.private), len(other.private)) == (1, 1)
    assert "not a card" in mover.hand_text and "not your turn" in other.hand_text
    await mover.slash("tunge draw")
    assert "not your turn" not in other.hand_text
