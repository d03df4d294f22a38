/* Self-play at tables with the sheet's cards and no house rule but `quick`. Only training uses it.
 * Cards' routes come from the rules engine, and the tests hold the rest to the engine's answers. */

#include "network.h"
#include "features.h"

typedef struct {
    Board board;
    int hands[SEATS][HAND]; /* In rising order. */
    int deck[RANKS], discards[RANKS]; /* How many of each rank. */
    int turn;
    uint32_t random;
} Game;

typedef struct {
    Board after;
    int card, last_resort, compulsory;
} Action;

static int random_below(Game *game, int limit) {
    game->random ^= game->random << 13;
    game->random ^= game->random >> 17;
    game->random ^= game->random << 5;
    return (uint64_t)game->random * limit >> 32;
}

/* Draws a card into a hand of `held` cards. */
static void draw(Game *game, int *hand, int held) {
    int left = 0, rank = 0;
    EACH(r, RANKS) left += game->deck[r];
    if (!left) EACH(r, RANKS) {
        left += game->deck[r] = game->discards[r];
        game->discards[r] = 0;
    }
    for (int pick = random_below(game, left); pick >= game->deck[rank]; rank++) pick -= game->deck[rank];
    game->deck[rank]--;
    for (; held && hand[held - 1] > rank; held--) hand[held] = hand[held - 1];
    hand[held] = rank;
}

void deal(const Table *t, Game *game) {
    EACH(rank, RANKS) game->deck[rank] = rank <= KING ? 4 : 0, game->discards[rank] = 0;
    EACH(seat, t->players) {
        EACH(m, t->marbles_each) game->board.slots[seat][m] = t->opening[m];
        EACH(card, HAND) draw(game, game->hands[seat], card);
    }
    game->turn = random_below(game, t->players);
}

/* Makes a marble take a route, unless another marble forbids it. */
static int move(const Table *t, int seat, int marble, Route route, Action *action) {
    int(*slots)[MARBLES] = action->after.slots, centre = t->slots - 2, waiting = t->slots - 1;
    EACH(m, t->marbles_each) if (slots[seat][m] < HOME && route.home_slots_passed >> slots[seat][m] & 1) return 0;
    action->last_resort = route.last_resort;
    action->compulsory = route.target != centre;
    if (route.target >= HOME) EACH(other, t->players) EACH(m, t->marbles_each) {
        if (t->places[other * t->slots + slots[other][m]] != t->places[seat * t->slots + route.target]) continue;
        if (other % t->sides == seat % t->sides) {
            if (route.target == centre) return 0;
            action->last_resort = 1;
        }
        slots[other][m] = waiting;
    }
    slots[seat][marble] = route.target;
    return 1;
}

static int list_actions(const Table *t, const Game *game, Action *actions) {
    const int *hand = game->hands[game->turn], moved = moved_by(t, &game->board, game->turn);
    int count = 0, compulsory = 0, ordinary = 0;
    EACH(card, HAND) {
        if (card && hand[card] == hand[card - 1]) continue;
        for (int seat = game->turn % t->sides; seat < t->players; seat += t->sides) {
            int queued = 0;
            EACH(m, t->marbles_each) {
                int slot = game->board.slots[seat][m];
                if (slot == t->slots - 1 ? queued++ : seat != moved) continue;
                const Route *routes = t->routes + (hand[card] * t->slots + slot) * WAYS;
                for (int way = 0; way < WAYS && routes[way].target >= 0; way++) {
                    Action *action = &actions[count];
                    *action = (Action){game->board, card};
                    if (!move(t, seat, m, routes[way], action)) continue;
                    compulsory |= action->compulsory;
                    ordinary |= action->compulsory && !action->last_resort;
                    count++;
                }
            }
        }
    }
    int legal = 0;
    EACH(k, count) if (!(ordinary && actions[k].last_resort)) actions[legal++] = actions[k];
    if (!compulsory)
        EACH(card, HAND) if (!card || hand[card] != hand[card - 1]) actions[legal++] = (Action){game->board, card};
    return legal;
}

static void keep(const int *hand, int card, int *kept) { EACH(k, HAND - 1) kept[k] = hand[k + (k >= card)]; }

static int describe_actions(const Table *t, const Game *game, Action *actions, const Features *rows) {
    int unseen[RANKS], kept[HAND - 1], count = list_actions(t, game, actions);
    Odds odds;
    EACH(rank, RANKS) unseen[rank] = (rank <= KING ? 4 : 0) - game->discards[rank];
    EACH(card, HAND) unseen[game->hands[game->turn][card]]--;
    count_odds(unseen, &odds);
    EACH(k, count) {
        keep(game->hands[game->turn], actions[k].card, kept);
        describe(t, &actions[k].after, game->turn, kept, &odds, rows, k);
    }
    return count;
}

/* A row for each legal action of the seat on turn, and how many there are. */
int describe_turn(const Table *t, const Game *game, const Features *rows) {
    Action actions[MOST_ACTIONS];
    return describe_actions(t, game, actions, rows);
}

static void copy_row(float *to, long to_row, const float *from, long from_row, int size) {
    memcpy(to + to_row * size, from + from_row * size, size * sizeof(float));
}

static int wins(const Table *t, const Game *game, const Action *action) {
    return finished(t, &action->after, moved_by(t, &action->after, game->turn));
}

/* Lists the turn's actions with their chances, and gives the best. A win ends the list. */
static int rate_actions(const Table *t, const Weights *w, const Game *game, Action *actions, const Features *rows,
                        float *chances) {
    Activations seen;
    int best = 0, count = describe_actions(t, game, actions, rows);
    float best_odds = 0;
    seen.filled = 0;
    EACH(k, count) {
        if (wins(t, game, &actions[k])) return chances[k] = 1, k;
        float log_odds = evaluate(w, rows, k, &seen);
        chances[k] = chance(log_odds);
        if (!k || log_odds > best_odds) best = k, best_odds = log_odds;
    }
    return best;
}

static void apply(const Table *t, Game *game, const Action *action) {
    int *hand = game->hands[game->turn];
    game->board = action->after;
    game->discards[hand[action->card]]++;
    keep(hand, action->card, hand);
    draw(game, hand, HAND - 1);
    game->turn = (game->turn + 1) % t->players;
}

/* One turn of every game, each side with its own weights. A game that is won is dealt again. */
void take_turns(const Table *t, const Weights *sides, Game *games, int count, const Features *scratch,
                const Features *chosen, float *chances, int *seats, int *won) {
    Action actions[MOST_ACTIONS];
    float rated[MOST_ACTIONS];
    EACH(g, count) {
        Game *game = &games[g];
        int best = rate_actions(t, &sides[game->turn % t->sides], game, actions, scratch, rated);
        seats[g] = game->turn, chances[g] = rated[best], won[g] = wins(t, game, &actions[best]);
        copy_row(chosen->marbles, g, scratch->marbles, best, t->players * t->marbles_each * MARBLE_COLUMNS);
        copy_row(chosen->colours, g, scratch->colours, best, t->players * COLOUR_COLUMNS);
        copy_row(chosen->table, g, scratch->table, best, TABLE_COLUMNS);
        chosen->lead[g] = scratch->lead[best];
        if (won[g]) deal(t, game);
        else apply(t, game, &actions[best]);
    }
}
