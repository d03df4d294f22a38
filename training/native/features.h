/* `describe(..., detailed=True)` of engine/players/features.py, for tables with the sheet's cards.
 * The columns come in the same order, and the lookup tables are those of engine/players/geometry.py. */

#include <stdint.h>

#define RANKS 14
#define HAND 5
#define HOME 4
#define PURSUED (1 << RANKS)
#define WAYS 3
enum { ACE = 0, FOUR = 3, KING = 12 };

typedef struct __attribute__((packed)) {
    uint8_t to_home, to_settle, nearest;
    uint16_t helpful_draws;
} Plan;

/* One way for a card to move a marble. The target is -1 where there is none. */
typedef struct {
    int target, home_slots_passed, last_resort;
} Route;

typedef struct {
    int players, sides, marbles_each, holes, slots, slot_columns;
    int *colours, *opening, *places, *hand_numbers, *steps_left, *threat_kinds;
    Route *routes;
    Plan *plans;
    uint16_t *hits, *moves, *settles;
    float *progress, *turns_to_settle, *slot_features;
    float *example; /* Any row of table columns, for those that never change. */
} Table;

/* Each marble's slot, by seat. */
typedef struct {
    int slots[SEATS][MARBLES];
} Board;

typedef struct {
    float cards, shares[RANKS], low[128], high[128];
} Odds;

static void count_odds(const int *unseen, Odds *odds) {
    odds->cards = odds->low[0] = odds->high[0] = 0;
    EACH(rank, RANKS) odds->cards += unseen[rank];
    EACH(rank, RANKS) odds->shares[rank] = unseen[rank] / odds->cards;
    EACH(rank, 7) EACH(mask, 1 << rank) {
        odds->low[mask + (1 << rank)] = odds->low[mask] + odds->shares[rank];
        odds->high[mask + (1 << rank)] = odds->high[mask] + odds->shares[rank + 7];
    }
}

INLINE float drawn(const Odds *odds, int mask) { return odds->low[mask & 127] + odds->high[mask >> 7 & 127]; }

INLINE float held(const Odds *odds, int mask) {
    float missed = 1 - drawn(odds, mask), squared = missed * missed;
    return 1 - squared * squared * missed;
}

static int finished(const Table *t, const Board *board, int seat) {
    EACH(m, t->marbles_each) if (board->slots[seat][m] >= HOME) return 0;
    return 1;
}

/* The seat whose marbles a player moves: the side's first unfinished one, or else its last. */
static int moved_by(const Table *t, const Board *board, int seat) {
    EACH(passed, t->players / t->sides - 1) if (finished(t, board, seat)) seat = (seat + t->sides) % t->players;
    return seat;
}

#define PUT(value) (*column++ = (value))
#define KEEP_EXAMPLE(count) (column += (count))

/* Fills a row for the board that an action leaves, and the four cards kept, which are in rising order. */
static void describe(const Table *t, const Board *board, int player, const int *kept, const Odds *odds,
                     const Features *f, long row) {
    const int players = t->players, sides = t->sides, each = t->marbles_each, waiting = t->slots - 1;
    const int key_ranks[] = {ACE, FOUR, KING}, all_spots = t->holes / 14 * t->slots;
    int counts[RANKS] = {0}, hand_mask = 0, hand = 0, spots[SEATS][MARBLES], side_of[SEATS], usable_mask = 0;
    EACH(k, HAND - 1) {
        counts[kept[k]]++;
        hand_mask |= 1 << kept[k];
        hand = hand * RANKS + kept[k];
    }
    EACH(p, players) {
        int seat = (player + p) % players;
        side_of[p] = p % sides;
        EACH(m, each) spots[p][m] = t->colours[seat] * t->slots + board->slots[seat][m];
    }
    int steered = (moved_by(t, board, player) - player + players) % players;
    float lead = 0, side_turns[SEATS] = {0};

    EACH(p, players) {
        const int *slots = board->slots[(player + p) % players];
        int own = p == 0, teammate = p && !side_of[p], opponent = side_of[p] != 0;
        int playable = 0, away = 0, queued = 0, unsettled = 0;
        float colour_progress = 0, all_turns = 0, most_turns = 0;
        EACH(m, each) {
            int slot = slots[m], closed = 0, out = slot >= HOME;
            EACH(o, each) if (slots[o] < HOME && slots[o] < slot && slots[o] >= closed) closed = slots[o] + 1;
            int state = closed * t->slots + slot, mine = p == steered && !(slot == waiting && queued);
            int in_sights = 0, hostile_ranks = 0;
            float safety = 1, crowding = 0, pursuers = 0, next_threat = 0;
            if (out && slot != waiting) EACH(attacker, players) {
                int attacks = 0;
                EACH(o, each) attacks |= t->hits[spots[attacker][o] * all_spots + spots[p][m]];
                float threat = held(odds, attacks);
                if (attacker == steered) in_sights = (attacks & hand_mask) != 0;
                if (side_of[attacker] == side_of[p]) {
                    crowding += threat;
                    continue;
                }
                safety *= 1 - threat;
                pursuers += 0.5f * (attacks >= PURSUED);
                hostile_ranks |= attacks;
                if (attacker == 1) next_threat = threat;
            }
            Plan plan = t->plans[(mine ? t->hand_numbers[hand] : 0) * (HOME + 1) * t->slots + state];
            float danger = 1 - safety, progress = t->progress[slot], turns = t->turns_to_settle[state];
            float *column = f->marbles + ((row * players + p) * each + m) * MARBLE_COLUMNS;
            EACH(k, t->slot_columns) PUT(t->slot_features[slot * t->slot_columns + k]);
            PUT(progress), PUT(own), PUT(teammate), PUT(opponent);
            PUT(danger), PUT(danger * progress), PUT(crowding), PUT(pursuers), PUT(pursuers * progress);
            PUT(in_sights), PUT(in_sights * progress);
            PUT(plan.to_home == 1), PUT(plan.to_home == 2), PUT(out * (HAND - plan.to_home) / 5.0f);
            PUT(plan.to_settle == 0), PUT(plan.to_settle == 1);
            PUT((plan.to_settle > 0) * (HAND - plan.to_settle) / 5.0f);
            PUT((t->steps_left[slot] - plan.nearest) / (float)t->holes);
            PUT(out * drawn(odds, plan.helpful_draws)), PUT(drawn(odds, t->moves[state]));
            PUT(mine && (t->moves[state] & hand_mask)), PUT(closed / 4.0f);
            EACH(k, 3) PUT(mine && counts[key_ranks[k]]);
            PUT(turns), PUT(turns * danger);
            PUT(held(odds, t->settles[state])), PUT(mine && (t->settles[state] & hand_mask));
            PUT(out * held(odds, plan.helpful_draws)), PUT(!out * (slot - closed) / 4.0f);
            PUT(next_threat), PUT(next_threat * progress), PUT(danger * (plan.to_home <= 2));
            PUT(plan.to_settle == 2), PUT(mine), PUT(0);
            EACH(k, THREAT_KINDS) PUT(held(odds, hostile_ranks & t->threat_kinds[k]));

            playable |= t->moves[state];
            away += out, queued += slot == waiting, unsettled += plan.to_settle > 0;
            colour_progress += progress, all_turns += turns, most_turns = fmaxf(most_turns, turns);
        }
        float *column = f->colours + (row * players + p) * COLOUR_COLUMNS;
        PUT(own), PUT(teammate), PUT(opponent), PUT(p / (float)players), PUT(p == steered), PUT(!away);
        PUT(sides < players && finished(t, board, (player + p + sides) % players));
        PUT(drawn(odds, playable)), PUT(colour_progress / each), PUT(each / 4.0f), PUT(t->holes == 6 * 14);
        EACH(k, 3) PUT(away == k + 1);
        EACH(k, 3) PUT(away - queued == k);
        PUT(unsettled / 4.0f), PUT(all_turns), PUT(most_turns), PUT(held(odds, playable));
        PUT(p == 1), PUT(p == players - 1);

        if (p == steered) usable_mask = playable;
        lead += opponent ? -colour_progress / (sides - 1) : colour_progress;
        side_turns[side_of[p]] += all_turns * sides / players;
    }

    float *column = f->table + row * TABLE_COLUMNS, best_rival = side_turns[1];
    int usable = 0;
    memcpy(column, t->example, TABLE_COLUMNS * sizeof(float));
    EACH(side, sides - 1) best_rival = fminf(best_rival, side_turns[side + 1]);
    EACH(rank, RANKS) PUT(counts[rank]);
    EACH(rank, RANKS) usable += PUT(counts[rank] * (usable_mask >> rank & 1));
    PUT(lead / 2), PUT(usable / 5.0f), PUT(usable == 0), PUT(usable == 1);
    EACH(k, 3) PUT(odds->shares[key_ranks[k]] * HAND);
    KEEP_EXAMPLE(11);
    PUT(side_turns[0]), PUT(best_rival), PUT(best_rival - side_turns[0]);
    KEEP_EXAMPLE(6);
    EACH(rank, RANKS) PUT(odds->shares[rank] * HAND - (float)HAND / RANKS);
    PUT(odds->cards / 52);
    f->lead[row] = lead;
}
