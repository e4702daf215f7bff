"""A result counts only for those who played, and nobody can hold one up or dodge it."""

from bot.cli import main
from bot.tables.recount import Recount


async def boards(evening):
    return await evening.rows("SELECT * FROM standings ORDER BY board, period, player_id")


async def until_away(evening, absent, *present):
    while not absent.table.is_away(absent.id):
        if mover := next((person for person in present if person.on_turn), None):
            await mover.slash(f"{mover.table.game_name} draw")
            if mover.on_turn and mover.table.game_name == "tonk":
                await mover.slash("tonk discard", card=str(mover.view.hand[0]))
        else:
            await evening.wait(30)


async def test_a_win_with_no_card_played_counts_for_nobody(evening, game):
    for _ in range(3):
        ana, bo = await evening.sit(game)
        await bo.slash(f"{game} leave")
        await ana.press("Take the win", on=ana.hand)
    assert "It counts for nobody" in evening.table.text
    assert (await evening.results(), await boards(evening)) == ([], [])


async def test_whoever_made_no_move_is_left_out_and_the_others_are_rated(evening, game):
    first, second, idle = evening.in_turn(await evening.sit(game, 3))
    await idle.slash(f"{game} leave")
    for person in (first, second):
        await person.finish_turn()
    await second.slash(f"{game} leave")
    await first.press("Take the win", on=first.hand)
    assert f"No move from {idle.name}. It does not count for them." in evening.table.text
    assert await evening.results() == [(first.name, 1), (second.name, 3)]
    assert await evening.rows("SELECT rated FROM results") == [(1,), (1,)]


async def test_the_last_person_is_warned_if_only_a_move_of_theirs_is_missing(evening, game):
    leaver, stayer = evening.in_turn(await evening.sit(game))
    await leaver.finish_turn()
    await leaver.slash(f"{game} leave")
    await stayer.press("Take the win", on=evening.table)
    assert "would not count" in stayer.told and stayer.table
    await stayer.press("Play on")
    await stayer.finish_turn()
    await stayer.press("Take the win", on=evening.table)
    assert await evening.results() == [(stayer.name, 1), (leaver.name, 2)]


async def test_walking_out_again_and_again_forfeits_the_next_win(evening, game):
    ana, bo = evening.people[:2]

    async def walk_out():
        await evening.sit(game)
        await ana.slash(f"{game} leave")
        await bo.press("Take the win", on=bo.hand)

    async def wins():
        await evening.finish(game)
        return (await evening.results()).count(("Ana", 1))

    await walk_out()
    assert await wins() == 1, "once can happen to anyone"
    await walk_out()
    assert await wins() == 1
    assert "Too many matches left before a first move: Ana" in evening.table.text
    assert await wins() == 2
    before = await boards(evening)
    await Recount(evening.database, evening.guild.id).run()
    assert await boards(evening) == before


async def test_a_match_slipped_in_does_not_clear_a_hand_that_was_got_by_walking_out(evening):
    ana, bo = evening.people[:2]
    for _ in range(2):
        await evening.sit("tunge")
        await ana.slash("tunge leave")
        await bo.press("Take the win", on=bo.hand)
    held = await evening.sit("tunge")

    other_room = evening.guild.create_text_channel("other")
    there = await evening.sit("tunge", [each.elsewhere(other_room) for each in held])
    for seated, (leaver, stayer) in ((there, there), (held, (bo, ana))):
        await evening.a_turn_each(seated)
        await leaver.slash("tunge leave")
        await stayer.press("Take the win", on=stayer.hand)
    assert await evening.results() == [("Bo", 1), ("Ana", 2)]


async def test_a_stranger_who_presses_an_old_take_the_win_is_told_that_they_have_no_seat(evening):
    await evening.a_turn_each(await evening.sit("tunge"))
    async with evening.refusing(evening.cira, "not seated at this table"):
        await evening.cira.use(evening.table, f"win:{evening.ana.table.id}")


async def test_the_win_can_be_taken_from_someone_who_is_away(evening, game):
    ana, bo = await evening.sit(game, clock=30)
    await evening.a_turn_each([ana, bo])
    await until_away(evening, bo, ana)
    await ana.slash(f"{game} end")
    assert ana.table and ana.private[-1].button("End with no result")
    await ana.press("Take the win", on=evening.table)
    assert await evening.results() == [("Ana", 1), ("Bo", 2)]


async def test_someone_who_is_away_holds_up_no_agreement_to_end(evening):
    ana, bo, cira = await evening.sit("tunge", 3, clock=30)
    await until_away(evening, cira, ana, bo)
    await ana.slash("tunge end")
    await bo.press("End the match", on=evening.table)
    assert "No result" in evening.table.text


async def test_the_last_person_may_end_the_match_with_no_result(evening, game):
    ana, bo = seated = await evening.sit(game)
    await evening.a_turn_each(seated)
    await bo.slash(f"{game} leave")
    await ana.slash(f"{game} end")
    await ana.press("End with no result")
    assert (ana.table, await evening.results()) == (None, [])


async def test_the_last_person_who_leaves_has_won(evening, game):
    ana, bo = seated = await evening.sit(game)
    await evening.a_turn_each(seated)
    await bo.slash(f"{game} leave")
    await ana.slash(f"{game} leave")
    assert await evening.results() == [("Ana", 1), ("Bo", 2)]


async def test_a_proposer_is_told_who_refused_until_they_next_move(evening, game):
    proposer, other = evening.in_turn(await evening.sit(game))
    await proposer.slash(f"{game} end")
    await other.press("Play on", on=other.hand)
    assert f"{other.name} wants to play on" in proposer.hand_text
    await proposer.finish_turn()
    assert "wants to play on" not in proposer.hand_text


async def replayed(evening, folder, capsys):
    await evening.ana.press("Record", on=evening.table)
    ((name, record),) = evening.ana.private[-1].files.items()
    (folder / name).write_bytes(record)
    assert main(["replay", str(folder / name)]) == 0
    return capsys.readouterr().out.splitlines()


async def test_the_record_agrees_on_who_left_and_who_won(evening, game, tmp_path, capsys):
    await evening.finish(game)
    ana, bo = (line for line in await replayed(evening, tmp_path, capsys) if " place " in line)
    assert ana.endswith("place 1") and bo.endswith("place 2, left")


async def test_the_record_of_an_ended_match_says_no_result(evening, game, tmp_path, capsys):
    for person in await evening.sit(game):
        await person.slash(f"{game} end")
    assert any("with no result" in line for line in await replayed(evening, tmp_path, capsys))
