"""Nothing hidden reaches anyone whom it is hidden from."""

import logging

from tests.chat.messages import named_in


async def test_no_message_or_log_holds_a_hidden_card_the_secret_or_a_token(evening, game, caplog):
    for package in ("bot", "db"):
        caplog.set_level(logging.DEBUG, package)
    seated = await evening.sit(game, 3, deals=1)
    seen = set()
    for _ in range(8):
        table = seated[0].table
        deal = table.match.deal
        seen |= set(deal.pile)
        unseen = set(sum(deal.hands, deal.stock)) - seen
        public = "".join(message.everything for message in evening.public) + caplog.text
        assert named_in(public, unseen) == []
        assert table.secret.hex() not in public
        for person in seated:
            assert named_in(person.hand.everything, person.view.hand) == list(person.view.hand)
            assert named_in(person.hand.everything, unseen - set(person.view.hand)) == []
            assert table.secret.hex() not in person.hand.everything
        await evening.on_turn.tap_a_move()
    assert table.secret.hex() not in await seated[0].shuffle()
    assert not any(each.token in public for each in evening.env.backend.interactions.values())


async def test_the_public_picture_does_not_depend_on_hidden_cards(evening, game):
    ana, _bo = await evening.sit(game)
    before, deal = evening.table, ana.table.match.deal
    await evening.rig(ana, hands=deal.hands[::-1], stock=deal.stock[::-1])
    assert before.files
    assert (evening.table.files, evening.table.parts) == (before.files, before.parts)
