"""Challenges: held seats, one mention, declining, and a host's say over who sits."""

import pytest

from bot.tables.view import DAY, MINUTE, Phase


async def challenge(host, game, *guests, **options):
    named = dict(zip(("with", "with2", "with3"), (each.actor for each in guests), strict=False))
    await host.slash(f"{game} start", **named, **options)


def invitations(evening):
    return [m for m in evening.public if any(id.startswith("accept:") for id in m.ids)]


async def test_a_challenge_mentions_once_holds_the_seats_and_deals_when_all_have_joined(
    evening, game
):
    ana, bo, cira, dan = evening.people
    await challenge(ana, game, bo, cira)
    (invitation,) = invitations(evening)
    assert invitation.stored.content.startswith(f"<@{bo.id}> <@{cira.id}>, Ana challenges you")
    assert "Bo, Cira · invited" in ana.lobby.text
    for try_to_sit in (dan.press("Join", on=ana.lobby), dan.press("Join", on=invitation)):
        async with evening.refusing(dan, "only for those who are invited"):
            await try_to_sit
    await bo.press("Join", on=invitation)
    assert ana.table.phase is Phase.LOBBY
    await evening.restart()
    await cira.slash(f"{game} join")
    assert all(person.holds_what_is_shown for person in (ana, bo, cira))
    assert [message.id for message in invitations(evening)] == [invitation.id]


async def test_a_guest_can_decline_and_the_host_can_then_let_anyone_join(evening, game):
    ana, bo, cira, _dan = evening.people
    await challenge(ana, game, bo)
    async with evening.refusing(cira, "invited"):
        await cira.press("Decline", on=ana.lobby)
    await bo.press("Decline", on=ana.lobby)
    assert "Bo · declined" in ana.lobby.text
    await ana.press("Options", on=ana.hand)
    await ana.press("Let anyone join")
    await cira.press("Join", on=ana.lobby)
    assert (cira.table, ana.table.phase) == (ana.table, Phase.LOBBY)


async def test_only_the_host_can_start_without_someone_who_is_invited(evening, game):
    ana, bo, cira, _dan = evening.people
    await challenge(ana, game, bo, cira)
    await bo.press("Join", on=ana.lobby)
    await evening.wait(3 * MINUTE)
    async with evening.refusing(bo, "Only the host"):
        await bo.press("Start", on=ana.lobby)
    await ana.press("Start", on=ana.lobby)
    assert len(ana.view.held) == 2
    async with evening.refusing(cira, "already started"):
        await cira.press("Join", on=invitations(evening)[0])


async def test_whoever_leaves_a_challenge_can_come_back_and_so_can_its_host(evening):
    ana, bo, cira, _dan = evening.people
    await challenge(ana, "tunge", bo, cira)
    await bo.press("Join", on=ana.lobby)
    for leaver, stayer in ((bo, ana), (ana, bo)):
        await leaver.press("Leave", on=stayer.lobby)
        assert leaver.table is None
        await leaver.press("Join", on=stayer.lobby)
    await cira.press("Join", on=bo.lobby)
    assert len(ana.view.held) == 3


async def test_inviting_oneself_a_bot_or_too_many_gets_its_reason(evening):
    ana, bo, cira, dan = evening.people
    robot = evening.person("Robot")
    evening.env.backend.users[robot.id].bot = True
    for guests, computers, reason in [
        ([ana], 0, "cannot invite yourself"),
        ([robot], 0, "A bot cannot"),
        ([bo, cira, dan], 0, "seats 3, you included. The **American** preset seats 4."),
        ([bo], 2, "seats 3"),
    ]:
        async with evening.refusing(ana, reason):
            await challenge(ana, "tonk", *guests, computers=computers)
    await challenge(ana, "tonk", bo, bo)
    assert len(ana.table.expected) == 1


async def test_nobody_is_mentioned_in_vain_more_than_twice_a_day_by_one_person(evening):
    ana, bo, cira, _dan = evening.people
    for _ in range(4):
        await challenge(ana, "tunge", bo)
        await ana.slash("tunge end")
    assert len(invitations(evening)) == 2
    await challenge(ana, "tunge", bo, cira)
    assert "I will not mention Bo" in ana.told
    assert invitations(evening)[-1].stored.content.startswith(f"<@{cira.id}>,")
    await evening.wait(DAY)
    await challenge(ana, "tunge", bo)
    assert len(invitations(evening)) == 4


async def test_erasing_oneself_is_no_way_to_mention_someone_again(evening):
    ana, bo = evening.people[:2]
    for _ in range(3):
        await challenge(ana, "tunge", bo)
        await ana.slash("cards privacy")
        await ana.use(ana.private[-1], "erase:here")
    assert len(invitations(evening)) == 2


async def test_friends_who_accept_are_mentioned_every_time(evening):
    ana, bo = evening.people[:2]
    for _ in range(3):
        await challenge(ana, "tunge", bo)
        await bo.press("Join", on=invitations(evening)[-1])
        await ana.slash("tunge end")
        await bo.slash("tunge end")
    assert len(invitations(evening)) == 3


async def test_mentions_can_be_switched_off_and_the_seat_is_held_all_the_same(evening):
    ana, bo = evening.people[:2]
    await bo.slash("cards preferences")
    await bo.use(bo.private[-1], "prefer:switches", ["no_invitations"])
    await challenge(ana, "tunge", bo)
    assert invitations(evening) == []
    await bo.slash("cards games")
    assert "You are invited" in bo.told
    await bo.press("Join", on=bo.private[-1])
    assert bo.holds_what_is_shown


async def test_someone_whom_the_host_removes_cannot_come_back(evening, game):
    ana, troll = await evening.sit(game, start=False)
    await ana.press("Options", on=ana.lobby)
    async with evening.refusing(troll, "Only the host"):
        await troll.use(troll.hand, f"eject:{ana.table.id}:", [str(ana.table.seats[0].player.id)])
    await ana.choose("Remove someone", "Bo")
    assert troll.table is None and "no longer at this table" in troll.private[0].text
    assert not troll.private[0].button("Join")
    await evening.restart()
    async with evening.refusing(troll, "removed you"):
        await troll.press("Join", on=ana.lobby)
    async with evening.refusing(troll, "No table here is waiting"):
        await troll.slash(f"{game} join")


async def test_a_guest_who_erases_themself_is_no_longer_waited_for(evening):
    ana, bo = evening.people[:2]
    await challenge(ana, "tunge", bo)
    await bo.slash("cards privacy")
    await bo.use(bo.private[-1], "erase:here")
    assert ana.table.guests == () and "Bo" not in ana.lobby.text


async def test_a_stranger_cannot_take_a_rematch(evening, game):
    ana, bo, cira, _dan = evening.people
    await evening.finish(game)
    result = evening.table
    async with evening.refusing(cira, "did not play"):
        await cira.press("Rematch", on=result)
    await bo.press("Rematch", on=result)
    assert invitations(evening)[0].stored.content.startswith(f"<@{ana.id}>, Bo challenges")
    async with evening.refusing(cira, "invited"):
        await cira.press("Join", on=bo.lobby)
    await evening.restart()
    await ana.press("Rematch", on=result)
    assert ana.table is bo.table and ana.holds_what_is_shown


@pytest.mark.parametrize(("clock", "waits"), [(90, 15 * MINUTE), (DAY, DAY)])
async def test_a_lobby_waits_a_day_on_the_slow_clock(evening, clock, waits):
    await challenge(evening.ana, "tunge", evening.bo, clock=clock)
    await evening.wait(waits - 5)
    assert evening.ana.table
    await evening.wait(10)
    assert evening.ana.table is None


async def test_a_slow_match_is_played_by_two_people_who_are_never_there_together(evening, game):
    ana, bo = seated = evening.people[:2]
    await challenge(ana, game, bo, clock=DAY, deals=2)
    await evening.wait(DAY / 3)
    await bo.press("Join", on=invitations(evening)[0])
    told_of_the_last_deal = set()
    while ana.table:
        # Hours apart, so that no token and no hand outlives its visit.
        await evening.wait(DAY / 8)
        (visitor,) = (person for person in seated if person.on_turn)
        assert f"<@{visitor.id}>" in evening.reminders[-1].stored.content
        await visitor.slash("cards games")
        assert "**Your turn**" in visitor.told
        await visitor.press("My hand", on=visitor.private[-1])
        if "Last deal" in visitor.hand_text:
            told_of_the_last_deal.add(visitor)
        while visitor.on_turn:
            await visitor.use(visitor.hand, *_best_on_offer(visitor))
    assert told_of_the_last_deal == {ana, bo}
    assert set(await evening.makers()) == {"person"}
    assert len(await evening.results()) == 2


def _best_on_offer(person):
    offered, wish = person.moves_on_screen(), str(person.table.game.normal(person.view))
    return offered.get(wish, next(iter(offered.values())))
