"""Ending a started match: by everyone's agreement, or publicly by a moderator."""

import pytest


@pytest.fixture
def mia(evening):
    evening.people.append(evening.person("Mia", manage_messages=True))
    return evening.people[-1]


async def test_a_match_ends_without_a_result_only_when_all_its_people_agree(evening, game):
    ana, bo, cira = await evening.sit(game, 3)
    await evening.on_turn.finish_turn()
    await ana.slash(f"{game} end")
    await ana.slash(f"{game} end")
    await bo.press("End the match", on=bo.hand)
    async with evening.refusing(evening.dan, "not seated"):
        await evening.dan.press("End the match", on=evening.table)
    await cira.press("End the match", on=evening.table)
    assert "No result" in evening.table.text
    assert await evening.results() == []


async def test_one_voice_for_playing_on_ends_the_proposal(evening, game):
    ana, bo = await evening.sit(game)
    await ana.slash(f"{game} end")
    await bo.press("Play on")
    assert "End the match" not in evening.table.buttons
    await bo.slash(f"{game} end")
    assert ana.table


async def test_a_proposer_is_not_asked_to_agree_and_can_think_better_of_it(evening):
    ana, bo = await evening.sit("tunge")
    await ana.slash("tunge end")
    assert "You would like to end" in ana.hand_text and "End the match" not in ana.hand.buttons
    assert "Ana would like to end" in bo.hand_text
    await ana.press("Play on", on=ana.hand)
    assert "End the match" not in bo.hand.buttons


async def test_a_proposal_stops_no_clock(evening, game):
    slow, other = evening.in_turn(await evening.sit(game))
    await evening.wait(80)
    await slow.slash(f"{game} end")
    await evening.wait(11)
    assert other.on_turn


async def test_proposing_to_end_and_then_leaving_is_a_loss(evening, game):
    ana, bo = await evening.sit(game)
    await evening.a_turn_each([ana, bo])
    await bo.slash(f"{game} end")
    proposal = ana.hand
    await bo.slash(f"{game} leave")
    await ana.press("End the match", on=proposal)
    await ana.press("Take the win")
    assert await evening.results() == [("Ana", 1), ("Bo", 2)]


async def test_a_moderator_ends_a_match_publicly_and_it_scores_nothing(evening, game, mia):
    await evening.sit(game)
    await evening.on_turn.finish_turn()
    await mia.slash(f"{game} end")
    assert evening.ana.table and "table of Ana and Bo?" in mia.told
    await mia.press("Close the table")
    table, notice = evening.public
    assert "No result" in table.text
    assert "Mia closed" in notice.text
    assert await evening.results() == []


async def test_at_their_own_table_a_moderator_is_a_player_even_after_leaving(evening, game, mia):
    await evening.sit(game, [evening.ana, mia])
    await mia.slash(f"{game} end")
    assert "Mia would like to end" in evening.table.text
    await mia.slash(f"{game} leave")
    async with evening.refusing(mia, "You have left"):
        await mia.slash(f"{game} end")
    async with evening.refusing(mia, "your own table"):
        await mia.use(mia.private[-1], "moderate:", [str(evening.ana.table.id)])


async def test_a_moderator_chooses_among_several_tables(evening, game, mia):
    ana, bo, cira, _dan = evening.people[:4]
    await evening.sit(game, [ana, bo])
    await cira.slash(f"{game} start")
    await mia.slash(f"{game} end")
    await mia.choose("Table", "Ana, Bo")
    assert (ana.table, bool(cira.table)) == (None, True)
    assert "Mia closed" in evening.public[-1].text


async def test_an_onlooker_ends_nothing(evening, game):
    await evening.sit(game)
    async with evening.refusing(evening.cira, "Manage Messages"):
        await evening.cira.slash(f"{game} end")


async def test_a_moderator_cannot_erase_their_own_loss_to_the_computer(evening, game, mia):
    await evening.sit(game, [mia], computers=1)
    await mia.tap_a_move()
    await mia.give_up(f"{game} end")
    assert await evening.results() == [("Mia", 2)]


async def test_a_moderator_seated_at_the_other_game_is_asked_which_table(evening):
    mia = evening.person("Mia", manage_messages=True)
    await evening.sit("tonk")
    await evening.sit("tunge", [mia], computers=1)
    await mia.slash("tonk end")
    assert "Tonk table of Ana and Bo?" in mia.told
    await mia.press("Close the table")
    assert mia.table and not evening.ana.table
