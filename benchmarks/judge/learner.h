/* What the two games' simulators share: small helpers, seeded chance, and the network. */

#include <math.h>
#include <stdint.h>
#include <string.h>

#define MIN(a, b) ((a) < (b) ? (a) : (b))
#define MAX(a, b) ((a) > (b) ? (a) : (b))
#define CLAMP(x) MAX(-1, MIN(1, x))
/* Write these figures at `f`, and move it on. */
#define FACTS(...) do { \
    float more[] = {__VA_ARGS__}; \
    memcpy(f, more, sizeof more), f += sizeof more / sizeof *more; \
} while (0)

enum { LEARNER, NORMAL, EASY, MOST_MOVES = 2048, MOST_FACTS = 80 };

static uint64_t state;

/* SplitMix64, as a number between 0 and 1. */
static double chance_event(void) {
    uint64_t z = state += 0x9E3779B97F4A7C15;
    z = (z ^ z >> 30) * 0xBF58476D1CE4E5B9, z = (z ^ z >> 27) * 0x94D049BB133111EB;
    return (((z ^ z >> 31) >> 12) + 0.5) / (1ULL << 52);
}

/* A layer's weights come input by input, and then its biases. Gives where the next layer's begin. */
static inline const float *layer(const float *weights, const float *in, int ins, float *restrict out, int outs) {
    memcpy(out, weights + ins * outs, outs * sizeof *out);
    for (int i = 0; i < ins; i++)
        for (int o = 0; o < outs; o++) out[o] += in[i] * weights[i * outs + o];
    return weights + (ins + 1) * outs;
}

/* The points and the chance to win, added. INPUTS, FIRST and SECOND are given to the compiler. */
static float worth_of(const float *weights, const float *facts) {
    float first[FIRST], second[SECOND], out[2];
    weights = layer(weights, facts, INPUTS, first, FIRST);
    for (int at = 0; at < FIRST; at++) first[at] = MAX(0, first[at]);
    weights = layer(weights, first, FIRST, second, SECOND);
    for (int at = 0; at < SECOND; at++) second[at] = MAX(0, second[at]);
    layer(weights, second, SECOND, out, 2);
    return out[0] + 1 / (1 + expf(-out[1]));
}
