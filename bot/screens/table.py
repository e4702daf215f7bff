"""The public table, from lobby to result."""

from bot.language import _
from bot.screens import controls, options, scores, seats
from bot.screens.games import SCREENS
from bot.screens.parts import Colour, Component, Part, Screen, Style, button, rows, screen
from bot.screens.text import card_count, dotted, escaped, listed, small
from bot.tables.view import Phase, TableView

TURNS_TOLD = 3


def table_screen(table: TableView) -> Screen:
    if table.phase is Phase.LOBBY:
        return _lobby(table)
    if table.phase is Phase.OVER:
        proof = _proof(table) if table.dealt else None
        return screen(*scores.match_over(table), proof, colour=Colour.OVER)
    own = [button(_("My hand"), controls.MyHand(table.id), Style.MAIN), _rules(table)]
    if table.phase is Phase.BETWEEN_DEALS:
        parts = [*scores.deal_over(table), *rows(scores.next_deal(table), *own)]
    else:
        parts = [*_in_play(table), *rows(*own)]
    return screen(*parts, *scores.ways_out(table), _proof(table), colour=Colour.FELT)


def reminder(table: TableView, user_id: int) -> Screen:
    text = _("{mention}, it is your turn in {game}.")
    return screen(
        text.format(mention=f"<@{user_id}>", game=SCREENS[table.game_name].title),
        *rows(button(_("My hand"), controls.NewHand(table.id), Style.MAIN)),
        colour=Colour.YOUR_TURN,
        mention=user_id,
    )


def _lobby(table: TableView) -> Screen:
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
            button(_("Join"), controls.Join(table.id), Style.PLAIN if full else Style.MAIN),
            button(_("Add computer"), controls.AddComputer(table.id)),
            button(_("Start"), controls.Start(table.id), Style.GO if enough else Style.PLAIN),
        ),
        *rows(
            _rules(table),
            button(_("Learn"), controls.Learn(table.game_name)),
            button(_("Options"), controls.OpenOptions(table.id)),
            button(_("Leave"), controls.Leave(table.id)),
        ),
        _proof(table),
    )


def _in_play(table: TableView) -> list[Part]:
    words, names = SCREENS[table.game_name], seats.names(table)
    players = [
        dotted(
            f"➤ {seats.bold(name)}" if number == table.turn else escaped(name),
            card_count(table.deal.held[number]),
            scores.total(table.totals[number]) if table.dealt > 1 else None,
            seats.standing_in(seat),
        )
        for number, (seat, name) in enumerate(zip(table.seats, names, strict=True))
    ]
    return [
        scores.heading(table),
        words.board(table.deal),
        *words.on_the_table(table.deal),
        *(f"> {line}" for line in words.story(table.deal, names)[-TURNS_TOLD:]),
        "### " + dotted(seats.whose_turn(names[table.turn or 0]), seats.time_left(table)),
        *players,
    ]


def _rules(table: TableView) -> Component:
    return button(_("Rules"), controls.ShowRules(table.game_name, table.id, more=False))


def _proof(table: TableView) -> str:
    secret = table.revealed_secret
    return small(
        dotted(
            _("Shuffle {commitment}").format(commitment=table.commitment),
            _("salt {salt}").format(salt=table.salt) if table.salt else None,
            _("secret {secret}").format(secret=secret) if secret else None,
        )
    )
