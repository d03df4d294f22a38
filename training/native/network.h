/* engine/players/network.py and its gradients, one position at a time.
 * Most inputs are zero, and most are the same as for the action before, so both are skipped.
 * The layers' sizes are macros, given by library.py. */

#include <math.h>
#include <string.h>

#define SEATS 6
#define MARBLES 4
#define ROLES 3
#define COLOUR_INPUTS (MARBLE_UNITS + COLOUR_COLUMNS)
#define POOLED (ROLES * COLOUR_UNITS)
#define WIDEST 256
#define EACH(i, count) for (int i = 0; i < (count); i++)
#define INLINE static inline __attribute__((always_inline))

typedef float Eight __attribute__((vector_size(32), aligned(4)));

typedef struct {
    float *marble, *marble_bias, *colour, *colour_bias, *table, *table_bias, *blend, *blend_bias, *verdict;
} Weights;

/* The arrays of a Features, with a row for each position. */
typedef struct {
    float *marbles, *colours, *table, *lead, *pooling;
    int players, marbles_each;
} Features;

/* Every layer's values for the last position. Zero it whenever the weights change. */
typedef struct {
    int filled;
    float marble_inputs[SEATS][MARBLES][MARBLE_COLUMNS], marbles[SEATS][MARBLES][MARBLE_UNITS];
    float colour_inputs[SEATS][COLOUR_INPUTS], colours[SEATS][COLOUR_UNITS];
    float pooled[ROLES][COLOUR_UNITS], from_role[ROLES][TABLE_UNITS];
    float table[TABLE_UNITS], blend[BLEND_UNITS];
} Activations;

INLINE int non_zero(const float *values, int count, int *indexes) {
    int found = 0;
    EACH(i, count) {
        indexes[found] = i;
        found += values[i] != 0;
    }
    return found;
}

INLINE void multiply(const float *inputs, int count, const float *weights, int units, float *outputs) {
    int active[WIDEST], found = non_zero(inputs, count, active);
    Eight sums[WIDEST / 8];
#pragma GCC unroll 32
    EACH(u, units / 8) sums[u] = (Eight){0};
    EACH(k, found) {
        const Eight *row = (const Eight *)(weights + active[k] * units);
#pragma GCC unroll 32
        EACH(u, units / 8) sums[u] += inputs[active[k]] * row[u];
    }
#pragma GCC unroll 32
    EACH(u, units / 8) ((Eight *)outputs)[u] = sums[u];
}

INLINE void layer(const float *inputs, int count, const float *weights, const float *bias, int units,
                  float *outputs) {
    multiply(inputs, count, weights, units, outputs);
    EACH(u, units) outputs[u] = fmaxf(0, outputs[u] + bias[u]);
}

/* Whether a layer's inputs differ from those remembered, which they then replace. */
INLINE int changed(const Activations *seen, float *remembered, const float *inputs, int count) {
    if (seen->filled && !memcmp(remembered, inputs, count * sizeof(float))) return 0;
    memcpy(remembered, inputs, count * sizeof(float));
    return 1;
}

static float evaluate(const Weights *w, const Features *f, long row, Activations *seen) {
    EACH(p, f->players) {
        long colour = row * f->players + p;
        float inputs[COLOUR_INPUTS] = {0};
        EACH(m, f->marbles_each) {
            const float *marble = f->marbles + (colour * f->marbles_each + m) * MARBLE_COLUMNS;
            if (changed(seen, seen->marble_inputs[p][m], marble, MARBLE_COLUMNS))
                layer(marble, MARBLE_COLUMNS, w->marble, w->marble_bias, MARBLE_UNITS, seen->marbles[p][m]);
            EACH(u, MARBLE_UNITS) inputs[u] += seen->marbles[p][m][u];
        }
        memcpy(inputs + MARBLE_UNITS, f->colours + colour * COLOUR_COLUMNS, COLOUR_COLUMNS * sizeof(float));
        if (changed(seen, seen->colour_inputs[p], inputs, COLOUR_INPUTS))
            layer(inputs, COLOUR_INPUTS, w->colour, w->colour_bias, COLOUR_UNITS, seen->colours[p]);
    }
    float bias[TABLE_UNITS];
    memcpy(bias, w->table_bias, sizeof bias);
    EACH(role, ROLES) {
        float pooled[COLOUR_UNITS] = {0};
        EACH(p, f->players)
            EACH(u, COLOUR_UNITS) pooled[u] += f->pooling[role * f->players + p] * seen->colours[p][u];
        if (changed(seen, seen->pooled[role], pooled, COLOUR_UNITS))
            multiply(pooled, COLOUR_UNITS, w->table + role * COLOUR_UNITS * TABLE_UNITS, TABLE_UNITS,
                     seen->from_role[role]);
        EACH(u, TABLE_UNITS) bias[u] += seen->from_role[role][u];
    }
    layer(f->table + row * TABLE_COLUMNS, TABLE_COLUMNS, w->table + POOLED * TABLE_UNITS, bias, TABLE_UNITS,
          seen->table);
    layer(seen->table, TABLE_UNITS, w->blend, w->blend_bias, BLEND_UNITS, seen->blend);
    seen->filled = 1;
    float log_odds = LOG_ODDS_A_LAP * f->lead[row];
    EACH(u, BLEND_UNITS) log_odds += seen->blend[u] * w->verdict[u];
    return log_odds;
}

static float chance(float log_odds) { return (1 + tanhf(log_odds / 2)) / 2; }

/* Adds to a layer's gradient, and gives the errors of its first `hidden` inputs. */
INLINE void back(const float *inputs, int count, const float *weights, float *restrict gradient,
                 const float *restrict errors, int units, int hidden, float *restrict input_errors) {
    int active[WIDEST], found = non_zero(inputs, count, active);
    EACH(i, hidden) input_errors[i] = 0;
    EACH(k, found) {
        int i = active[k];
        Eight sums[4] = {0};
#pragma GCC unroll 32
        EACH(u, units / 8) ((Eight *)(gradient + i * units))[u] += inputs[i] * ((const Eight *)errors)[u];
        if (i >= hidden) continue;
#pragma GCC unroll 32
        EACH(u, units / 8) sums[u % 4] += ((const Eight *)(weights + i * units))[u] * ((const Eight *)errors)[u];
        Eight sum = sums[0] + sums[1] + sums[2] + sums[3];
        EACH(lane, 8) input_errors[i] += sum[lane];
    }
}

/* Adds the gradients of the cross-entropy at the given rows to `sum`. */
void add_gradients(const Weights *w, const Features *f, const float *targets, const long *rows, int count,
                   Weights *sum) {
    Activations seen = {0};
    EACH(k, count) {
        float error = chance(evaluate(w, f, rows[k], &seen)) - targets[rows[k]];
        float blend[BLEND_UNITS], table[TABLE_UNITS], pooled[ROLES][COLOUR_UNITS];
        EACH(u, BLEND_UNITS) {
            sum->verdict[u] += error * seen.blend[u];
            sum->blend_bias[u] += blend[u] = seen.blend[u] > 0 ? error * w->verdict[u] : 0;
        }
        back(seen.table, TABLE_UNITS, w->blend, sum->blend, blend, BLEND_UNITS, TABLE_UNITS, table);
        EACH(u, TABLE_UNITS) sum->table_bias[u] += table[u];
        back(f->table + rows[k] * TABLE_COLUMNS, TABLE_COLUMNS, NULL, sum->table + POOLED * TABLE_UNITS, table,
             TABLE_UNITS, 0, NULL);
        EACH(role, ROLES) {
            int first = role * COLOUR_UNITS * TABLE_UNITS;
            back(seen.pooled[role], COLOUR_UNITS, w->table + first, sum->table + first, table, TABLE_UNITS,
                 COLOUR_UNITS, pooled[role]);
        }
        EACH(p, f->players) {
            float colour[COLOUR_UNITS] = {0}, summed[MARBLE_UNITS], marble[MARBLE_UNITS];
            EACH(role, ROLES) EACH(u, COLOUR_UNITS) colour[u] += f->pooling[role * f->players + p] * pooled[role][u];
            EACH(u, COLOUR_UNITS) sum->colour_bias[u] += colour[u] *= seen.colours[p][u] > 0;
            back(seen.colour_inputs[p], COLOUR_INPUTS, w->colour, sum->colour, colour, COLOUR_UNITS, MARBLE_UNITS,
                 summed);
            EACH(m, f->marbles_each) {
                EACH(u, MARBLE_UNITS) sum->marble_bias[u] += marble[u] = summed[u] * (seen.marbles[p][m][u] > 0);
                back(seen.marble_inputs[p][m], MARBLE_COLUMNS, NULL, sum->marble, marble, MARBLE_UNITS, 0, NULL);
            }
        }
    }
}
