/* Plays the game that includes this file, and notes each of the learner's choices as a row. */

#define WHIM 0.02    /* How often the learner tries any legal move at all. */
#define WOBBLE 0.005 /* How far it otherwise strays from the best. */
enum { MOST_CHOICES = 512 };

/* `merits` begin with the chooser's own. `to_go` counts its later choices in the deal. */
typedef struct { float chosen[INPUTS], best[INPUTS], merits[4], share, to_go, players; } Row;

static void note_the_end(Row *row, int seat, int to_go) {
    int merits[4];
    float shares[4];
    settle(merits, shares);
    for (int n = 0; n < 4; n++) row->merits[n] = merits[n < d.players ? (seat + n) % d.players : seat];
    row->share = shares[seat], row->to_go = to_go, row->players = d.players;
}

/* Make the learner's move. Gives the next free row. */
static Row *decide(const float *weights, Row *choice, Row *rows) {
    static Move moves[MOST_MOVES + 1], every[MOST_MOVES];
    static float all[MOST_MOVES + 1][MOST_FACTS];
    study();
    int count = worth_weighing(moves), best = 0, chosen = 0, looked_up = -1, seat = d.turn;
    int whim = chance_event() < WHIM;
    if (whim) { int any = chance_event() * legal(every); moves[count++] = every[any]; }
    float top = -1e9, wobbled_top = -1e9;
    for (int at = 0; at < count; at++) {
        int sure = facts(&moves[at], all[at]);
        float worth = 10 * sure + worth_of(weights, all[at]);
        float wobbled = worth - WOBBLE * logf(-logf(chance_event() * 0.999));
        if (worth > top) top = worth, best = at;
        if (wobbled > wobbled_top) wobbled_top = wobbled, chosen = at;
        if (calls_the_end(&moves[at])) looked_up = at;
    }
    if (whim) chosen = count - 1;
    /* What a knock or a last pass would bring can be looked up, so it need not be tried. */
    if (looked_up >= 0) {
        __typeof__(d) before = d;
        play(&moves[looked_up]), note_the_end(rows, seat, 0), d = before;
        memcpy(rows->chosen, all[looked_up], sizeof rows->chosen);
        memcpy(rows->best, all[looked_up], sizeof rows->best), rows++;
        if (chosen == looked_up) chosen = best;
    }
    memcpy(choice->chosen, all[chosen], sizeof choice->chosen);
    memcpy(choice->best, all[best], sizeof choice->best);
    play(&moves[chosen]);
    return rows;
}

/* Play the deal that `deal` has set up. Gives the number of rows; `won` gets seat 0's share. */
int self_play(const float *weights, const int *levels, uint64_t seed, Row *rows, float *won) {
    static Row paths[4][MOST_CHOICES];
    Row *next = rows, end;
    int made[4] = {0};
    for (state = seed; d.turn >= 0;) {
        int seat = d.turn;
        if (levels[seat] == LEARNER && made[seat] < MOST_CHOICES) {
            next = decide(weights, &paths[seat][made[seat]++], next);
        } else {
            Move move = fixed_level(levels[seat]);
            play(&move);
        }
    }
    for (int seat = 0; seat < d.players; seat++)
        for (int n = 0; n < made[seat]; n++)
            *next = paths[seat][n], note_the_end(next++, seat, made[seat] - n - 1);
    note_the_end(&end, 0, 0), *won = end.share;
    return next - rows;
}

/* For the check against the engine: make a move, and give its facts and how things then stand. */
int try_move(const int *words, Row *row) {
    float all[MOST_FACTS];
    Move move = move_of(words);
    study(), facts(&move, all), memcpy(row->chosen, all, sizeof row->chosen);
    play(&move), note_the_end(row, 0, 0);
    return d.turn;
}
