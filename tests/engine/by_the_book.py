"""A second, slow reading of the rules, which shares no code with the engine's.

For each game, `tries` gives moves in notation, right and wrong; `allows` judges one; and
`is_listed` says whether an allowed move is written the way that `legal` lists it.
"""

from itertools import combinations, pairwise


def steps(ranks):
    return {higher - lower for lower, higher in pairwise(ranks)}


def is_combination(ranks):
    if len(ranks) < 2:
        return False
    if ranks[0] == 1:
        return len(ranks) == 2 or is_combination(ranks[1:])
    return 1 not in ranks and steps(ranks) in ({0}, {1}, {-1})


def is_spread(cards):
    gaps = steps(sorted(card.rank for card in cards))
    one_suit = len({card.suit for card in cards}) == 1
    return len(cards) >= 3 and (gaps == {0} or (gaps == {1} and one_suit))


def holds(hand, cards):
    return len(set(cards) & set(hand)) == len(cards)


class Tunge:
    def tries(self, deal, hand, stranger):
        yield from [("draw", ()), ("pass", ()), ("play", (hand[0], stranger))]
        yield "play", (hand[0], hand[0])
        # Whatever begins a combination is one card or a combination, so growing finds them all.
        growing = [()]
        for cards in growing:
            unused = {card.rank: card for card in reversed(hand) if card not in cards}
            for card in unused.values():
                longer = (*cards, card)
                yield "play", longer
                if not cards or is_combination([each.rank for each in longer]):
                    growing.append(longer)

    def allows(self, deal, hand, history, verb, cards):
        if verb == "pass" and deal.rules["must_play"]:
            plays = [cards for verb, cards in self.tries(deal, hand, hand[0]) if verb == "play"]
            if any(self.allows(deal, hand, history, "play", cards) for cards in plays):
                return False
        if verb != "play":
            return verb == ("draw" if deal.stock else "pass")
        ranks = [card.rank for card in cards]
        previous = [card.rank for card in deal.previous]
        all_pair_off = all(ranks.count(rank) <= previous.count(rank) for rank in ranks)
        forbidden = all_pair_off and not deal.stock
        return holds(hand, cards) and is_combination(ranks) and not forbidden

    def is_listed(self, verb, cards):
        return True


class Tonk:
    def tries(self, deal, hand, stranger):
        yield from [("draw", ()), ("take", ()), ("knock", ()), ("discard", (stranger,))]
        yield from [("discard", (card,)) for card in hand]
        some = [cards for size in range(1, 7) for cards in combinations(hand, size)]
        verbs = ["spread", *(f"hit {number}" for number in range(len(deal.spreads) + 2))]
        for cards in [*some, (stranger,), (hand[0],) * 3]:
            yield from [(verb, cards) for verb in verbs]

    def allows(self, deal, hand, history, verb, cards):
        has_drawn = bool(history) and history[-1][0] == deal.turn
        if verb in ("draw", "take", "knock"):
            return not has_drawn and (verb != "knock" or self.may_knock(deal, history))
        if not (has_drawn and holds(hand, cards)):
            return False
        if verb.startswith("hit"):
            spread = dict(enumerate(deal.spreads, 1)).get(int(verb[4:]))
            return spread is not None and is_spread(spread + cards)
        return verb == "discard" or is_spread(cards)

    def may_knock(self, deal, history):
        owners, finished, was_hit = [], 0, False
        for seat, move in history:
            verb, *rest = move.split()
            if verb == "spread":
                owners.append(seat)
            elif verb == "hit" and seat != deal.turn == owners[int(rest[0]) - 1]:
                was_hit = True
            elif verb == "discard" and seat == deal.turn:
                finished, was_hit = finished + 1, False
        delayed = was_hit and deal.rules["hit_delays_knock"]
        return finished >= deal.rules["wait_turns"] and not delayed

    def is_listed(self, verb, cards):
        return not verb.startswith("hit") or len(cards) == 1


BOOKS = {"tunge": Tunge(), "tonk": Tonk()}
