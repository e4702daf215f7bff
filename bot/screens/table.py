"""The public table, from lobby to result."""

from bot.language import _
from bot.screens import options, scores, seats
from bot.screens.games import SCREENS
from bot.screens.ids import Verb
from bot.screens.parts import Colour, Component, Part, Screen, Style, button, rows, screen
from bot.screens.text import card_count, dotted, escaped, listed, small
from bot.tables.table import Phase, Table
from engine.shuffle import commitment

TURNS_TOLD = 3


def table_screen(table: Table) -> Screen:
    if table.phase is Phase.LOBBY:
        return _lobby(table)
    if table.phase is Phase.OVER:
        proof = _proof(table) if table.match else None
        return screen(*scores.match_over(table), proof, colour=Colour.OVER)
    own = [button(_("My hand"), Verb.HAND.of(table.id), Style.MAIN), _rules(table)]
    if table.phase is Phase.BETWEEN_DEALS:
        parts = [*scores.deal_over(table), *rows(scores.next_deal(table), *own)]
    else:
        parts = [*_in_play(table), *rows(*own)]
    return screen(*parts, *scores.ways_out(table), _proof(table), colour=Colour.FELT)


def reminder(table: Table, user_id: int) -> Screen:
    text = _("{mention}, it is your turn in {game}.")
    return screen(
        text.format(mention=f"<@{user_id}>", game=SCREENS[table.game_name].title),
        *rows(button(_("My hand"), Verb.MINE.of(table.id), Style.MAIN)),
        colour=Colour.YOUR_TURN,
        mention=user_id,
    )


def _lobby(table: Table) -> Screen:
    words, names = SCREENS[table.game_name], seats.names(table)
    allowed = table.game.players(table.rules)
    full, enough = len(names) >= allowed[-1], len(names) in allowed
    seated = [
        dotted(f"{seat + 1}. {seats.bold(name)}", _("host") if seat == table.host else None)
        for seat, name in enumerate(names)
    ]
    rules = [name for name, _meaning in options.house_rules(table.game, table.options)]
    if enough:
        prompt = _("{host} presses **Start** when everyone is seated.")
    else:
        prompt = _("Friends press **Join**, or {host} can **Add computer**.")
    return screen(
        f"## {words.title}",
        words.summary(),
        "### " + _("Seats: {taken} of {most}").format(taken=len(names), most=allowed[-1]),
        *seated,
        prompt.format(host=escaped(names[table.host or 0])),
        small(options.in_words(table)),
        small(_("House rules: {rules}").format(rules=listed(rules))) if rules else None,
        *rows(
            button(_("Join"), Verb.JOIN.of(table.id), Style.PLAIN if full else Style.MAIN),
            button(_("Add computer"), Verb.ADD.of(table.id)),
            button(_("Start"), Verb.START.of(table.id), Style.GO if enough else Style.PLAIN),
        ),
        *rows(
            _rules(table),
            button(_("Learn"), Verb.LEARN.of(table.game_name)),
            button(_("Options"), Verb.OPTIONS.of(table.id)),
            button(_("Leave"), Verb.LEAVE.of(table.id)),
        ),
        _proof(table),
    )


def _in_play(table: Table) -> list[Part]:
    words, names, sight = SCREENS[table.game_name], seats.names(table), table.sight(None)
    players = [
        dotted(
            f"➤ {seats.bold(name)}" if number == table.turn else escaped(name),
            card_count(sight.view.held[number]),
            scores.total(sight.totals[number]) if table.dealt > 1 else None,
            seats.standing_in(seat),
        )
        for number, (seat, name) in enumerate(zip(table.seats, names, strict=True))
    ]
    return [
        scores.heading(table),
        words.board(sight.view),
        *words.on_the_table(sight.view),
        *(f"> {line}" for line in words.story(sight.view, names)[-TURNS_TOLD:]),
        "### " + dotted(seats.whose_turn(names[table.turn or 0]), seats.time_left(table)),
        *players,
    ]


def _rules(table: Table) -> Component:
    return button(_("Rules"), Verb.RULES.of(table.game_name, table.id, 0))


def _proof(table: Table) -> str:
    return small(
        dotted(
            _("Shuffle {commitment}").format(commitment=commitment(table.secret)),
            _("salt {salt}").format(salt=table.salt) if table.salt else None,
            _("secret {secret}").format(secret=table.secret.hex()) if table.ending else None,
        )
    )
