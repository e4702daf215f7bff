/* Self-play of Tonk, for fitting the judge only; see tunge.c. A set of cards is a set of bits,
 * numbered as the engine's cards are. Deals that are won as dealt teach nothing, and are played. */

#include "learner.h"

typedef uint64_t Cards;
#define BIT(card) (1ULL << (card))
#define EACH(card, cards) for (Cards rest_ = (cards), card; rest_ && (card = __builtin_ctzll(rest_)); rest_ &= rest_ - 1)
#define VALUE(card) ((int)MIN((card) / 4, 10))
#define DECK 0xFFFFFFFFFFFFF0
#define size __builtin_popcountll

/* A draw, a knock, or a whole way to end the turn. `hit` has a bit for each spread that is hit. */
typedef struct { int draws, knocks, takes, discard, laid, hit; Cards hand, spreads[17]; } Move;
typedef struct { int discards[4], discarded, declined, takes, took_last; } Conduct;

static struct {
    int players, turn, turns, drawn, delayed, last_discard, turned, stock, pile, laid;
    int stock_out_ends, hit_delays_knock, tonk_out_double, wait_turns;
    int stocked[52], piled[52], owners[17], scores[4], winners; /* The stock's top is its last. */
    Cards hands[4], known[4], spreads[17];
    Conduct conduct[4];
} d;

static int count(Cards cards) { int sum = 0; EACH(card, cards) sum += VALUE(card); return sum; }
static int highest(Cards cards) { return cards ? 63 - __builtin_clzll(cards) : 0; }
static Cards but_highest(Cards cards) { return cards & ~BIT(highest(cards)); }

/* The cards that would extend a spread, or make one of two connected cards. */
static Cards fitting(Cards cards) {
    int low = __builtin_ctzll(cards), high = highest(cards);
    if (low / 4 == high / 4) return 15 * BIT(low / 4 * 4) & ~cards;
    if (high - low == 4 * size(cards) - 4) return (BIT(low - 4) | BIT(high + 4)) & DECK;
    return high - low == 8 ? BIT(low + 4) : 0;
}

static int spreads_in(Cards hand, Cards *found) {
    int n = 0;
    EACH(card, hand) {
        Cards mates = hand & 15 * BIT(card / 4 * 4) & ~(2 * BIT(card) - 1), run = BIT(card);
        for (Cards some = mates; some; some = (some - 1) & mates)
            if (size(some) > 1) found[n++] = some | BIT(card);
        for (int next = card + 4; hand & BIT(next); next += 4)
            if (size(run |= BIT(next)) > 2) found[n++] = run;
    }
    return n;
}

static int onwards(Move way, Move *moves, int n) {
    Cards found[24];
    if (!way.hand) { moves[n++] = way; return n; }
    EACH(card, way.hand) moves[n] = way, moves[n].discard = card, moves[n++].hand -= BIT(card);
    for (int at = spreads_in(way.hand, found); at-- && n < MOST_MOVES - 16;) {
        Move next = way;
        next.hand -= next.spreads[next.laid++] = found[at], n = onwards(next, moves, n);
    }
    for (int at = 0; at < way.laid; at++) EACH(card, way.hand & fitting(way.spreads[at])) {
        Move next = way;
        next.hand -= BIT(card), next.spreads[at] += BIT(card), next.hit |= 1 << at;
        if (n < MOST_MOVES - 16) n = onwards(next, moves, n);
    }
    return n;
}

static Move as_it_stands(Cards gained) {
    Move way = {.hand = d.hands[d.turn] | gained, .laid = d.laid};
    memcpy(way.spreads, d.spreads, sizeof way.spreads);
    return way;
}

static int may_knock(void) { return d.turns / d.players >= d.wait_turns && !(d.delayed >> d.turn & 1); }
static int calls_the_end(const Move *move) { return move->knocks; }

static int legal(Move *moves) {
    if (d.drawn) return onwards(as_it_stands(0), moves, 0);
    Move taken = as_it_stands(BIT(d.piled[d.pile - 1]));
    moves[0] = moves[1] = as_it_stands(0), moves[0].draws = moves[1].knocks = taken.takes = 1;
    return onwards(taken, moves, 1 + may_knock());
}
#define worth_weighing legal

/* `rules` holds the house rules in the engine's order, and `deck` the cards, top first. */
void deal(const int *deck, int players, const int *rules) {
    memset(&d, 0, sizeof d);
    d.players = players, d.turn = 1, d.stock_out_ends = rules[1], d.hit_delays_knock = rules[2];
    d.tonk_out_double = rules[3], d.wait_turns = rules[6];
    for (int n = 1; n <= 5 * players; n++) d.hands[n % players] |= BIT(deck[n - 1]);
    d.piled[d.pile++] = deck[5 * players];
    for (int n = 51; n > 5 * players; n--) d.stocked[d.stock++] = deck[n];
    for (int seat = 0; seat < players; seat++) d.conduct[seat].declined = 10;
}

static void pay(int payer, int payee, int points) { d.scores[payer] -= points, d.scores[payee] += points; }

static void all_pay(int points) {
    for (int seat = 0; seat < d.players; seat++) pay(seat, d.turn, points);
    d.winners = 1 << d.turn, d.turn = -1;
}

static int lowest_but(int left_out) {
    int lowest = 99;
    for (int seat = 0; seat < d.players; seat++) if (seat != left_out) lowest = MIN(lowest, count(d.hands[seat]));
    return lowest;
}

static void showdown(int knocker) {
    int lowest = lowest_but(knocker);
    for (int seat = 0; seat < d.players; seat++) {
        if (seat == knocker) continue;
        if (knocker >= 0 && count(d.hands[seat]) <= count(d.hands[knocker])) pay(knocker, seat, 2);
        if (count(d.hands[seat]) > lowest) continue;
        d.winners |= 1 << seat;
        for (int loser = 0; loser < d.players; loser++)
            if (loser != knocker && count(d.hands[loser]) > lowest) pay(loser, seat, 1);
    }
    d.turn = -1;
}

static void play(const Move *move) {
    int seat = d.turn;
    Conduct *own = &d.conduct[seat];
    if (move->knocks) return count(d.hands[seat]) < lowest_but(seat) ? all_pay(1) : showdown(seat);
    if (move->draws) {
        if (!d.stock && d.stock_out_ends) return showdown(-1);
        if (!d.stock) for (d.turned = 1; d.pile;) d.stocked[d.stock++] = d.piled[--d.pile];
        Cards card = BIT(d.stocked[--d.stock]);
        d.hands[seat] |= card, d.known[seat] |= d.turned * card, d.drawn = 1, own->took_last = 0;
        if (d.last_discard) own->declined = MIN(own->declined, VALUE(d.last_discard));
        return;
    }
    if (move->takes) d.known[seat] |= BIT(d.piled[--d.pile]), own->takes++, own->took_last = 1;
    while (d.laid < move->laid) d.owners[d.laid++] = seat;
    for (int at = 0; at < d.laid; at++) d.delayed |= (move->hit >> at & d.hit_delays_knock) << d.owners[at];
    memcpy(d.spreads, move->spreads, sizeof d.spreads);
    d.known[seat] &= d.hands[seat] = move->hand, d.delayed &= ~(1 << seat), d.drawn = 0;
    if (!move->hand) return all_pay(d.tonk_out_double && !move->discard ? 2 : 1);
    d.last_discard = d.piled[d.pile++] = own->discards[own->discarded++ % 4] = move->discard;
    d.turn = (seat + 1) % d.players;
    if (++d.turns == 200) showdown(-1);
}

static void settle(int *merits, float *shares) {
    for (int seat = 0; seat < d.players; seat++)
        merits[seat] = d.scores[seat], shares[seat] = (d.winners >> seat & 1) / (float)MAX(1, size(d.winners));
}

static int ceiling(int seat) {
    int lowest = 12;
    for (int n = 0; n < MIN(4, d.conduct[seat].discarded); n++) lowest = MIN(lowest, VALUE(d.conduct[seat].discards[n]));
    return lowest;
}

static int heaviest(Cards hand) {
    Cards pile = 0;
    int best = 0;
    float top = -99;
    for (int n = 0; n < d.pile; n++) pile |= BIT(d.piled[n]);
    EACH(card, hand) {
        float weight = VALUE(card);
        for (Cards others = hand - BIT(card); others; others &= others - 1)
            weight -= count(fitting(BIT(card) | (others & -others)) & ~pile) / 4.;
        if (weight >= top) top = weight, best = card;
    }
    return best;
}

static Move fixed_level(int level) {
    static Move moves[MOST_MOVES];
    Cards hand = d.hands[d.turn], top = BIT(d.piled[MAX(0, d.pile - 1)]);
    int n = legal(moves), best = 0, least = 1 << 30;
    for (int at = 0; at < n; at++) {
        Move *way = &moves[at];
        Cards left = way->hand | (way->discard ? BIT(way->discard) : 0);
        int thrown = !left || way->discard == (level == EASY ? highest(left) : heaviest(left));
        int cost = 16 * count(but_highest(left)) + size(left);
        if (!way->draws && !way->knocks && thrown && cost < least) least = cost, best = at;
    }
    if (d.drawn) return moves[best];
    if (level == EASY) return moves[may_knock() && count(hand) <= 10];
    if (!moves[best].hand) return moves[best];
    float to_beat = 100;
    for (int seat = 0; seat < d.players; seat++) {
        int hidden = size(d.hands[seat] & ~d.known[seat]);
        float each = 0.9 + 0.395 * ceiling(seat) - 0.1 * MIN(4, d.conduct[seat].discarded);
        if (seat != d.turn) to_beat = MIN(to_beat, count(d.known[seat]) + (hidden ? hidden * each - d.players + 1.6 : 0));
    }
    if (count(hand) < to_beat && d.stock_out_ends && !d.stock) return moves[0];
    if (count(hand) < to_beat && may_knock()) return moves[1];
    int kept = (moves[best].hand & top) != 0, thrown = BIT(moves[best].discard) == top;
    return moves[!thrown && (!kept || count(top) <= 0.4 * VALUE(highest(hand))) ? best : 0];
}

/* From here on, engine/tonk/study.py. */
typedef struct { int seat, ceiling; float holds[64], count, doubt, facts[11]; } Rival;
static struct { Rival rivals[3], *lowest; Cards draws; float kept[11]; int least; } s;

static void read_rival(Rival *rival, int seat, Cards unseen) {
    Conduct *c = &d.conduct[seat];
    int held = size(d.hands[seat]), hidden = held - size(d.known[seat]), seen = MIN(4, c->discarded);
    float total = 1e-9, mean = 0, square = 0, thrown = 0, *f = rival->facts;
    *rival = (Rival){seat, ceiling(seat)};
    EACH(card, unseen) total += rival->holds[card] = VALUE(card) < rival->ceiling ? 1 : VALUE(card) == rival->ceiling ? 0.5 : 0.12;
    EACH(card, unseen) {
        float share = rival->holds[card] / total;
        rival->holds[card] = MIN(1, hidden * share), mean += share * VALUE(card), square += share * VALUE(card) * VALUE(card);
    }
    EACH(card, d.known[seat]) rival->holds[card] = 1;
    rival->count = count(d.known[seat]) + hidden * mean, rival->doubt = sqrtf(0.5 + hidden * fabsf(square - mean * mean));
    for (int n = 0; n < seen; n++) thrown += VALUE(c->discards[n]);
    FACTS(rival->count / 25, hidden / 5., held / 5., held <= 2, rival->ceiling / 10.,
          seen ? VALUE(c->discards[(c->discarded - 1) % 4]) / 10. : 1.2, seen ? thrown / seen / 10 : 1.2,
          c->declined / 10., c->declined <= 4 && !c->takes, MIN(c->takes, 4) / 2., c->took_last);
    int least = count(d.known[seat]);
    EACH(card, unseen) if (hidden-- > 0) least += VALUE(card);
    s.least = MIN(s.least, least);
}

static void study(void) {
    Cards stock = 0, unseen = 0;
    for (int n = 0; n < d.stock; n++) stock |= BIT(d.stocked[n]);
    for (int seat = 0; seat < d.players; seat++) if (seat != d.turn) unseen |= d.hands[seat] & ~d.known[seat];
    s.draws = unseen | stock, s.least = 99, s.lowest = s.rivals;
    for (int n = 0; n < d.players - 1; n++) {
        read_rival(&s.rivals[n], (d.turn + 1 + n) % d.players, d.turned ? unseen : s.draws);
        if (s.rivals[n].count < s.lowest->count - 1e-4) s.lowest = &s.rivals[n];
    }
    for (int value = 1; value <= 10; value++)
        s.kept[value] = s.kept[value - 1] + size(s.draws >> 4 * value) / (float)MAX(1, size(s.draws));
}

static int ends_by_counts(const Move *way) {
    return way->draws ? d.stock_out_ends && !d.stock : way->knocks || (way->discard && d.turns == 199);
}

static int sure_win(const Move *way) {
    static Move after[MOST_MOVES];
    int sure = 0;
    if (!way->hand) return d.tonk_out_double && !way->discard ? 2 : 1;
    if (ends_by_counts(way)) return count(way->hand) < s.least;
    if (way->draws && (d.turned || !d.stock))
        for (int n = onwards(as_it_stands(BIT(d.stock ? d.stocked[d.stock - 1] : d.piled[0])), after, 0); n--;)
            sure = MAX(sure, sure_win(&after[n]));
    return sure;
}

static float lowest_with(float own) {
    float chance = 1;
    for (int n = 0; n < d.players - 1; n++) {
        float gap = (s.rivals[n].count - own - 0.5) / s.rivals[n].doubt;
        chance *= 0.5 + 0.5 * gap / sqrtf(1 + gap * gap);
    }
    return chance;
}

static float *own_hand(float *f, Cards hand, Cards fits) {
    Cards outs = fits & s.draws, left[56], found[24], layable = fits & hand;
    int own = count(hand), high = VALUE(highest(hand)), saved = 0, going_out = 0;
    float draws = MAX(1, size(s.draws));
    EACH(card, outs) left[card] = hand;
    for (Cards one = hand; one; one &= one - 1)
        for (Cards other = one & (one - 1); other; other &= other - 1) {
            Cards pair = (one & -one) | (other & -other);
            EACH(card, fitting(pair) & s.draws) outs |= BIT(card), left[card] = hand - pair;
        }
    EACH(card, outs) saved += own - high - count(but_highest(left[card])) + MIN(VALUE(card), high), going_out += size(left[card]) <= 1;
    for (int n = spreads_in(hand, found); n--;) layable |= found[n];
    float hoped = own - high + s.kept[high] - saved / draws;
    FACTS(own / 25., MIN(own, 12) / 12., size(hand) / 5., size(hand) == 1, size(hand) == 2, high / 10.,
          VALUE(highest(but_highest(hand))) / 10., hoped / 25, size(outs) / 4., saved / draws / 2,
          going_out / draws * 8, size(layable) / 3., count(layable) / 15., lowest_with(own),
          lowest_with(hoped + 2), CLAMP((s.lowest->count - own) / 12));
    return f;
}

static int facts(const Move *way, float *f) {
    int sure = sure_win(way), round = d.turns / d.players, owns = way->laid > d.laid, delayed = d.delayed;
    Cards fits = 0;
    float hits = 0, completes = 0, *holds = s.rivals[0].holds;
    FACTS(d.players > 2, d.players > 3, d.tonk_out_double, d.stock_out_ends * MAX(0, 1 - d.stock / 6.),
          MIN(round, 12) / 6., !round, MAX(0, d.wait_turns - round - 1), (d.turns + 1) / d.players < d.wait_turns);
    for (int n = 0; n < 22; n++) *f++ = n < 11 ? s.rivals[0].facts[n] : (d.players > 2) * s.lowest->facts[n - 11];
    FACTS(sure, way->knocks, way->draws, ends_by_counts(way));
    for (int at = 0; at < way->laid; at++) fits |= fitting(way->spreads[at]);
    for (int at = 0; at < d.laid; at++) owns |= d.owners[at] == d.turn, delayed |= (way->hit >> at & 1) << d.owners[at];
    f = own_hand(f, way->hand, fits);
    for (int n = 0; n < d.players - 1; n++) EACH(card, fits) hits += s.rivals[n].holds[card];
    FACTS(hits, d.hit_delays_knock && owns, d.hit_delays_knock & delayed >> s.lowest->seat);
    int card = way->discard, value = VALUE(card);
    if (!card || !way->hand) { FACTS(ceiling(d.turn) / 10., 0, 0, 0, 0); return sure; }
    for (int one = MAX(4, card - 8); one < MIN(56, card + 9); one++)
        if (one != card) EACH(other, fitting(BIT(card) | BIT(one))) completes += holds[one] * holds[other] / 2;
    FACTS(MIN(ceiling(d.turn), value) / 10., value / 10., MAX(0, MIN(s.rivals[0].ceiling, 10) - value) / 5.,
          fits >> card & 1, 5 * completes);
    return sure;
}

/* Each move of the turn is a verb (its place in "draw take knock spread hit discard", negated),
 * a hit's number, and its cards. */
static Move move_of(const int *words) {
    Move way = as_it_stands(0);
    for (int verb = 0, at = 0; *words; words++) {
        if (*words < 0) {
            verb = -*words, way.draws |= verb == 1, way.takes |= verb == 2, way.knocks |= verb == 3;
            if (verb == 2) way.hand |= BIT(d.piled[d.pile - 1]);
            if (verb == 4) at = way.laid++;
            if (verb == 5) at = *++words - 1, way.hit |= 1 << at;
            continue;
        }
        way.hand -= BIT(*words);
        if (verb == 6) way.discard = *words;
        else way.spreads[at] |= BIT(*words);
    }
    return way;
}

#include "self_play.h"
