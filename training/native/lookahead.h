/* A search like that of engine/players/lookahead.py, on which benchmarks/lookahead.py tries variations. */

/* The ranks that would oblige the seat on turn to play, so that a discard shows it to hold none of them. */
static int compulsory_ranks(const Table *t, const Game *game) {
    Action actions[MOST_ACTIONS];
    Game trial = *game;
    int mask = 0;
    EACH(rank, KING + 1) {
        EACH(card, HAND) trial.hands[trial.turn][card] = rank;
        int count = list_actions(t, &trial, actions);
        EACH(k, count) mask |= actions[k].compulsory << rank;
    }
    return mask;
}

/* Deals the other seats new hands. The four cards that a seat kept are not of the ranks that it `lacks`. */
static void guess_hands(const Table *t, Game *game, const int *lacks) {
    EACH(seat, t->players) if (seat != game->turn) EACH(card, HAND) game->deck[game->hands[seat][card]]++;
    EACH(card, HAND) EACH(seat, t->players) {
        if (seat == game->turn) continue;
        int aside[RANKS] = {0}, allowed = 0, mask = card < HAND - 1 ? lacks[seat] : 0;
        EACH(rank, RANKS) if (!(mask >> rank & 1)) allowed += game->deck[rank];
        if (allowed) EACH(rank, RANKS) if (mask >> rank & 1) aside[rank] = game->deck[rank], game->deck[rank] = 0;
        draw(game, game->hands[seat], card);
        EACH(rank, RANKS) game->deck[rank] += aside[rank];
    }
}

/* The mover's chance on its next turn, after this action and everyone else's best. */
static float a_round_later(const Table *t, const Weights *w, Game game, Action action, const Features *scratch) {
    Action actions[MOST_ACTIONS];
    const int seat = game.turn;
    for (;;) {
        float chances[MOST_ACTIONS];
        if (wins(t, &game, &action)) return game.turn % t->sides == seat % t->sides;
        apply(t, &game, &action);
        int best = rate_actions(t, w, &game, actions, scratch, chances);
        if (game.turn == seat) return chances[best];
        action = actions[best];
    }
}

typedef struct {
    int guesses; /* 0 for no search. */
    int reads_discards, sees_hands;
} Search;

static int searched_choice(const Table *t, const Weights *w, Game *game, const Search *search, const int *lacks,
                           Action *actions, const Features *scratch) {
    float chances[MOST_ACTIONS] = {0}, scores[2];
    int best = rate_actions(t, w, game, actions, scratch, chances), near[2], count = 0, chosen = 0;
    const float floor = chances[best] - 0.01f;
    if (!search->guesses || chances[best] < 0.05f || chances[best] > 0.95f) return best;
    while (count < 2 && chances[best] > floor) {
        near[count] = best, scores[count++] = 0.4f * chances[best], chances[best] = 0;
        EACH(k, MOST_ACTIONS) if (chances[k] > chances[best]) best = k;
    }
    if (count < 2) return near[0];
    EACH(guess, search->guesses) {
        Game world = *game;
        world.random = 2654435761u * (game->random + guess) | 1;
        if (!search->sees_hands) guess_hands(t, &world, lacks);
        EACH(k, count) scores[k] += 0.6f * a_round_later(t, w, world, actions[near[k]], scratch) / search->guesses;
    }
    EACH(k, count) if (scores[k] > scores[chosen]) chosen = k;
    return near[chosen];
}

/* Plays a dealt game out, and says whether the first side, which searches, won. */
int searcher_wins(const Table *t, const Weights *sides, Game *game, const Search *search, const Features *scratch) {
    Action actions[MOST_ACTIONS];
    const Search none = {0};
    int lacks[SEATS] = {0};
    for (;;) {
        int seat = game->turn, side = seat % t->sides;
        int choice = searched_choice(t, &sides[side], game, side ? &none : search, lacks, actions, scratch);
        Action action = actions[choice];
        if (wins(t, game, &action)) return !side;
        int discarded = !memcmp(&action.after, &game->board, sizeof(Board));
        lacks[seat] = search->reads_discards && discarded ? compulsory_ranks(t, game) : 0;
        apply(t, game, &action);
    }
}
