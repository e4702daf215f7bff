/* Self-play of Tunge, for fitting the judge only: the fitting needs some forty times more deals
 * than the engine can play in the time. Before each fitting, `compiled.py` checks the moves, the
 * facts and the scores here against the engine's. Suits never matter, so a hand is 13 counts. */

#include "learner.h"

typedef uint64_t Hand;
#define ONE(rank) (1ULL << 4 * (rank))
#define HELD(hand, rank) ((int)((hand) >> 4 * (rank) & 15))
#define RANKS(rank) for (int rank = 1; rank <= 13; rank++)
#define WORTH(rank) ((rank) == 1 ? 11 : MIN(rank, 10))

typedef struct { int n; char ranks[16]; Hand cards; } Move; /* With no cards, a draw or a pass. */
typedef struct { Hand key, lone, first; int groups, longest, cost; } Arranged;
typedef struct { Arranged way; int aces, lone, plays, stranded; } Plan;
typedef struct { int plays, idle, ever_idle, given, aces; float odds[15]; } Conduct;

static struct {
    int players, turn, pickup_ends_turn, must_play, stock, passes;
    const int *top;
    Hand hands[4], known[4], pile;
    uint64_t cards[4], shown[4]; /* The same as sets of bits, since a known card has a suit. */
    int laid[16];
    Move previous;
    Conduct conduct[4];
} d;

static int size(Hand hand) {
    return ((hand + (hand >> 4)) & 0x0F0F0F0F0F0F0F0F) * 0x0101010101010101 >> 56;
}
static int points(Hand hand) { int sum = 0; RANKS(r) sum += HELD(hand, r) * WORTH(r); return sum; }
static int ranks_in(Hand hand) { int set = 0; RANKS(r) set |= !!HELD(hand, r) << r; return set; }
static int beside(Hand hand) { int set = ranks_in(hand) & ~2; return (set | set << 1 | set >> 1) & 0x3FFC; }
static int pairs(Hand a, Hand b) { int n = 0; RANKS(r) n += MIN(HELD(a, r), HELD(b, r)); return n; }
static void lay(Move *move, int rank) { move->ranks[move->n++] = rank; move->cards += ONE(rank); }
static int lift(Move *move) { int r = move->ranks[--move->n]; move->cards -= ONE(r); return r; }

static Arranged arranged(Hand hand) {
    static Arranged cache[1 << 16];
    if (!hand) return (Arranged){0};
    Arranged *slot = &cache[hand * 0x9E3779B97F4A7C15 >> 48], best = {.cost = 1 << 30};
    if (slot->key == hand) return *slot;
    int low = __builtin_ctzll(hand) / 4;
    Hand run = ONE(low), first = HELD(hand, low) * ONE(low);
    for (int rank = low + 1;; first = run += ONE(rank++)) {
        Arranged way = arranged(hand - first);
        if (first == ONE(low)) way.lone += first, way.cost += 10000 + 50 * low;
        else way.groups++, way.cost++, way.longest = MAX(way.longest, size(first));
        way.first = first;
        if (way.cost <= best.cost) best = way;
        if (!HELD(hand, rank)) break;
    }
    best.key = hand;
    return *slot = best;
}

static Plan plan(Hand hand) {
    if (size(hand) > 16) RANKS(r) if (r > 1 && HELD(hand, r) == 4) hand -= ONE(r);
    Plan p = {arranged(hand & ~(15 * ONE(1))), HELD(hand, 1)};
    p.lone = size(p.way.lone), p.plays = p.way.groups + p.lone;
    p.stranded = p.plays ? MAX(0, p.lone - p.aces) : p.aces == 1;
    if (!p.plays) p.plays = p.aces > 0;
    return p;
}

static int allowed(const Move *move) {
    return move->n > 1 && (d.stock || pairs(move->cards, d.previous.cards) < move->n);
}

static int legal(Move *moves) {
    Hand hand = d.hands[d.turn];
    int n = 0;
    for (Move aces = {0}; aces.n <= HELD(hand, 1); lay(&aces, 1)) {
        if (allowed(&aces)) moves[n++] = aces;
        for (int low = 2; low <= 13; low++) {
            Move set = aces;
            while (HELD(set.cards, low) < HELD(hand, low))
                if (lay(&set, low), allowed(&set)) moves[n++] = set;
            for (int high = low + 1; HELD(hand, low) && HELD(hand, high); high++) {
                Move up = aces, down = aces;
                for (int r = low; r <= high; r++) lay(&up, r), lay(&down, high + low - r);
                if (allowed(&up)) moves[n++] = up, moves[n++] = down;
            }
        }
    }
    if (d.stock || !d.must_play || !n) moves[n++] = (Move){0};
    return n;
}

static void gain(int seat, int card) { d.hands[seat] += ONE(card / 4), d.cards[seat] |= 1ULL << card; }
static int calls_the_end(const Move *move) { return !move->n && !d.stock && d.passes + 1 == d.players; }

/* `rules` holds the house rules in the engine's order, and `deck` the cards, top first. */
void deal(const int *deck, int players, const int *rules) {
    memset(&d, 0, sizeof d);
    d.players = players, d.turn = 1, d.pickup_ends_turn = rules[0], d.must_play = rules[1];
    d.top = deck, d.stock = rules[2] ? 4 : 52 - 12 * players;
    for (int n = 1; n <= 12 * players; n++) gain(n % players, *d.top++);
    for (int seat = 0; seat < players; seat++) RANKS(r) d.conduct[seat].odds[r] = 1;
}

static void play(const Move *move) {
    int seat = d.turn, next = d.turn = (seat + 1) % d.players;
    Conduct *own = &d.conduct[seat];
    own->given = 0;
    if (!move->n) {
        own->idle++, own->ever_idle = 1;
        if (d.stock) {
            gain(seat, *d.top++), d.stock--;
            RANKS(r) own->odds[r] = r == 1 ? 0.4 : (1 + 2 * own->odds[r]) / 3;
        } else if (++d.passes == d.players) d.turn = -1;
        return;
    }
    int forced = pairs(move->cards, d.previous.cards), near = beside(move->cards);
    own->plays++, own->idle = 0, own->aces += move->ranks[0] == 1;
    RANKS(r) if (near >> r & 1) own->odds[r] *= 0.5;
    for (int at = 0; at < move->n; at++) {
        uint64_t card = 1ULL << (d.laid[at] = __builtin_ctzll(d.cards[seat] & 15 * ONE(move->ranks[at])));
        if (d.shown[seat] & card) d.known[seat] -= ONE(move->ranks[at]);
        d.cards[seat] &= ~card, d.shown[seat] &= ~card;
    }
    d.hands[seat] -= move->cards, d.pile += move->cards, d.previous = *move, d.passes = 0;
    if (!d.hands[seat]) { d.turn = -1; return; }
    d.conduct[next].given += forced;
    if (forced && d.pickup_ends_turn) d.turn = (next + 1) % d.players;
    while (forced--) {
        if (d.stock) { gain(next, *d.top++), d.stock--; continue; }
        int rank = lift(&d.previous), card = d.laid[d.previous.n];
        gain(next, card), d.pile -= ONE(rank), d.known[next] += ONE(rank), d.shown[next] |= 1ULL << card;
    }
}

static void settle(int *merits, float *shares) {
    int lowest = 999, winners = 0;
    for (int seat = 0; seat < d.players; seat++) lowest = MIN(lowest, points(d.hands[seat]));
    for (int seat = 0; seat < d.players; seat++) winners += points(d.hands[seat]) == lowest;
    for (int seat = 0; seat < d.players; seat++)
        merits[seat] = -points(d.hands[seat]), shares[seat] = (merits[seat] == -lowest) / (float)winners;
}

static Move fixed_level(int level) {
    Move moves[MOST_MOVES];
    Hand hand = d.hands[d.turn], groups[32];
    int n = legal(moves), best = 0, count = 0, next = size(d.hands[(d.turn + 1) % d.players]);
    Plan p = plan(hand);
    for (Hand rest = hand & ~(15 * ONE(1)); rest; rest -= arranged(rest).first)
        groups[count++] = arranged(rest).first + (size(arranged(rest).first) == 1) * ONE(1);
    float top = -1e9;
    for (int at = 0; at < n; at++) {
        Move *move = &moves[at];
        float merit = move->n * 1000 + points(move->cards);
        if (level == NORMAL) {
            int spare = p.aces - p.lone, forced = pairs(move->cards, d.previous.cards);
            float bonus = move->cards == hand ? 100 : move->n ? -99 : -50;
            for (int g = 0; g < count && bonus < 0; g++)
                if (move->cards == groups[g]) bonus = 0;
                else if (spare > 0 && move->cards == groups[g] + ONE(1)) bonus = spare == 1 ? -1.3 : 0;
            merit = bonus - 0.07 * move->n - 0.24 * __builtin_popcount(ranks_in(move->cards) & ~2)
                + forced * (d.stock ? 0.6 + 3.6 / (next + 2) : 0.15)
                + points(move->cards) * (0.06 / next + (d.stock ? -0.01 : 0.05));
        }
        if (merit > top) top = merit, best = at;
    }
    return moves[best];
}

/* From here on, engine/tunge/study.py. */
static struct {
    float table[20], drawn[14], likely[14], lowest_score;
    int fewest_points;
    Hand next_known;
} s;

static float *conduct(float *f, const Conduct *c) {
    FACTS(MIN(c->plays, 6) / 4., MIN(c->idle, 3) / 2., c->ever_idle, MIN(c->given, 3) / 2., c->aces / 2.);
    return f;
}

static void study(void) {
    Hand unseen = 0x44444444444440 - d.pile - d.hands[d.turn];
    for (int seat = 0; seat < d.players; seat++) if (seat != d.turn) unseen -= d.known[seat];
    int next = (d.turn + 1) % d.players, nearest = -1, last = (d.turn + d.players - 1) % d.players;
    Hand known[4];
    for (int seat = 0; seat < d.players; seat++) {
        known[seat] = seat == d.turn ? d.hands[seat] : d.known[seat];
        if (size(d.hands[seat] - known[seat]) == size(unseen)) known[seat] += unseen, unseen = 0;
    }
    float cards = MAX(1, size(unseen)), sum = 0, total = 1e-9, *f = s.table;
    s.lowest_score = s.fewest_points = 999, s.next_known = known[next];
    for (int seat = next; seat != d.turn; seat = (seat + 1) % d.players) {
        int hidden = size(d.hands[seat] - known[seat]), fewest = points(known[seat]);
        float score = fewest + points(unseen) / cards * hidden;
        sum += score, s.lowest_score = MIN(s.lowest_score, score);
        for (int at = 2; at <= 14; at++) {
            int r = at == 14 ? 1 : at, taken = MIN(hidden, HELD(unseen, r));
            fewest += taken * WORTH(r), hidden -= taken;
        }
        s.fewest_points = MIN(s.fewest_points, fewest);
        if (seat != next && (nearest < 0 || size(d.hands[seat]) < size(d.hands[nearest]))) nearest = seat;
    }
    const float *odds = d.conduct[next].odds;
    RANKS(r) s.drawn[r] = HELD(unseen, r) / cards, total += HELD(unseen, r) * odds[r];
    RANKS(r) s.likely[r] = HELD(known[next], r) + HELD(unseen, r) * odds[r] / total * size(d.hands[next] - known[next]);
    FACTS(d.players > 2, d.players > 3, d.pickup_ends_turn, d.must_play && d.stock < 5,
          s.drawn[1] * 5, s.likely[1], sum / (d.players - 1) / 50);
    f = conduct(conduct(f, &d.conduct[next]), nearest < 0 ? &(Conduct){0} : &d.conduct[nearest]);
    FACTS(nearest < 0 ? 0 : 2. / (1 + size(d.hands[nearest])), nearest < 0 ? 0 : size(d.hands[last]) / 10.);
}

static float chance(int ranks) { float sum = 0; RANKS(r) sum += (ranks >> r & 1) * s.drawn[r]; return sum; }

static float *own_hand(float *f, Hand left) {
    Plan p = plan(left);
    int spare = MAX(0, p.aces - p.lone), stranded_points = 0, uncounted = p.stranded;
    int ready = 0, unstranded = 0, no_slower = 0;
    RANKS(r) for (int n = HELD(left == ONE(1) ? left : p.way.lone, r); n && uncounted; n--, uncounted--)
        stranded_points += WORTH(r);
    if (size(left) <= 6) RANKS(r) {
        Plan grown = plan(left + ONE(r));
        ready |= (grown.plays == 1 && !grown.stranded) << r, unstranded |= !grown.stranded << r;
        no_slower |= (grown.plays + grown.stranded <= p.plays + p.stranded) << r;
    }
    FACTS(!left, size(left) / 10., size(left) == 1, __builtin_popcount(ranks_in(left)) / 8.,
          points(left) / 50., p.aces / 2., MIN(spare, 1), spare > 1, p.plays / 4.,
          p.plays == 1 && !p.stranded, p.plays == 2 && !p.stranded, p.lone / 2., p.stranded > 0,
          p.stranded / 2., stranded_points / 15., p.way.longest / 5., chance(beside(left)),
          chance(beside(p.way.lone)), chance(ready), chance(unstranded), chance(no_slower));
    return f;
}

static int facts(const Move *move, float *f) {
    Hand left = d.hands[d.turn] - move->cards, given = 0;
    int forced = left ? pairs(move->cards, d.previous.cards) : 0, draws = !move->n && d.stock;
    int stock = MAX(0, d.stock - forced - draws), passes = move->n || draws ? 0 : d.passes + 1;
    int sure = !left || (passes == d.players && points(left) < s.fewest_points);
    Move laid = *move;
    for (int n = forced - d.stock; n > 0; n--) given += ONE(lift(&laid));
    Hand previous = laid.n ? laid.cards : d.previous.cards, known = s.next_known + given;
    memcpy(f, s.table, 19 * sizeof *f), f += 19;
    FACTS(sure, draws, passes / (float)d.players, passes == d.players, !stock, MIN(stock, 6) / 6.,
          stock / 28., CLAMP((s.lowest_score + points(given) - points(left)) / 15) * (stock < 3));
    f = own_hand(f, left);
    int held = size(d.hands[(d.turn + 1) % d.players]) + forced, hidden = held - size(known);
    Plan p = plan(known);
    FACTS(forced > 0, forced / 2., held / 10., 2. / (1 + held), held == 1, held == 2,
          hidden / (float)held, p.plays / 4., p.stranded / 2., p.aces / 2.,
          !hidden && p.plays == 1 && !p.stranded && pairs(known, previous) < size(known));
    float open = 0, runs = 0, sets = 0, shared = 0, wanted = 0;
    for (int r = 2; r <= 13; r++) {
        if (HELD(left, r)) wanted += MIN(1, s.likely[r]);
        if (!HELD(previous, r)) continue;
        open += MIN(1, s.likely[r]), sets += (HELD(previous, r) > 1) * s.likely[r];
        runs += (r > 2 && HELD(previous, r - 1)) * s.likely[r] * s.likely[r - 1], shared += !!HELD(left, r);
    }
    FACTS(open, runs, sets, MIN(s.likely[1], HELD(previous, 1)), shared / 2,
          HELD(previous, 1) && HELD(left, 1), pairs(left, previous) == size(left), wanted / 3);
    return sure;
}

static int worth_weighing(Move *moves) {
    Move all[MOST_MOVES];
    float harms[MOST_MOVES], least = 99, scale = d.stock > 1 ? 1 : 2;
    int count = legal(all), n = 0;
    for (int at = 0; at < count; at++) {
        Move *move = &all[at];
        Hand left = d.hands[d.turn] - move->cards;
        int forced = pairs(move->cards, d.previous.cards);
        harms[at] = 999;
        if (!move->n || !left) moves[n++] = *move;
        else if (forced > d.stock || move->ranks[move->n - 2] <= move->ranks[move->n - 1]) {
            Plan p = plan(left);
            harms[at] = p.plays + p.stranded - 0.45 * (p.aces > p.lone) - 0.7 * forced;
            least = MIN(least, harms[at]);
        }
    }
    for (int taken = 0; taken < 7 * scale; taken++) {
        int best = 0;
        for (int at = 1; at < count; at++) if (harms[at] < harms[best]) best = at;
        if (harms[best] > least + 1.5 * scale) break;
        moves[n++] = all[best], harms[best] = 999;
    }
    return n;
}

static Move move_of(const int *words) {
    Move move = {0};
    while (*words > 0) lay(&move, *words++ / 4);
    return move;
}

#include "self_play.h"
