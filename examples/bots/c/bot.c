// A Myrmex colony. Every ant runs its own copy of this file, so a global is one ant's private memory.
//
//     make && myrmex play --brain wasm:bot.wasm --brain classic --brain classic
//
// Debug with NOTE("...") and log_number("trail", senses.trail_length).
#include "myrmex.h"

enum {
    WORKERS_WANTED = 700, // The queen asks for food until she has so many,
    POINTS_FROM = 30,     // or until this percentage of the match has passed.
    ARMY = 8,             // Commanders for every hundred workers.
    HOME_TICKS = 80,      // She calls everyone home this long before the end.
    RANGE = 180,          // A worker turns back when her trail is this long.
    SCOUTS = 15,          // The percentage of outings on which she ignores the forage flag.
    POST_DISTANCE = 40,   // How far from home commanders stand guard.
    DETOUR_STEPS = 12,    // How far an ant keeps going sideways when rock is in its way.
    SHORTCUTS = 0,        // Whether an ant makes straight for home, rather than back along its trail.
};

static const Place STEPS[4] = {{0, -1}, {1, 0}, {0, 1}, {-1, 0}};

static Place place; // Nobody is told where they are, so each ant counts its steps.
static Place goal;
static Way tried = NO_WAY;
static Way detour;
static int detour_left;
static int age;
static bool returning;
static bool knows[2]; // By Kind: whether a worker knows of a heap,
static Place finds[2]; // and where.

// Getting about.

static int magnitude(int number) { return number < 0 ? -number : number; }

static int steps_to(Place other) { return magnitude(other.x - place.x) + magnitude(other.y - place.y); }

static Place somewhere(int distance) {
    return (Place){place.x + roll(2 * distance + 1) - distance, place.y + roll(2 * distance + 1) - distance};
}

static Action move(Way way) {
    tried = way;
    return MOVE + way;
}

static Action stumble(void) {
    Way way = roll(4);
    return senses.beside[way].blocked ? WAIT : move(way);
}

// NO_WAY if the ant is there, or rock is in the way.
static Way way_to(Place target) {
    int east = target.x - place.x;
    int south = target.y - place.y;
    Way across = east > 0 ? EAST : WEST;
    Way along = south > 0 ? SOUTH : NORTH;
    bool can_cross = east && !senses.beside[across].blocked;
    bool can_go_along = south && !senses.beside[along].blocked;
    if (can_cross && (!can_go_along || roll(steps_to(target)) < magnitude(east))) {
        return across;
    }
    return can_go_along ? along : NO_WAY;
}

static Action head_for(Place target) {
    if (detour_left > 0 && !senses.beside[detour].blocked) {
        detour_left--;
        return move(detour);
    }
    Way way = way_to(target);
    detour = roll(4);
    detour_left = way == NO_WAY && steps_to(target) > 0 ? roll(DETOUR_STEPS) : 0;
    return way == NO_WAY ? stumble() : move(way);
}

static Action go_home(void) {
    if (senses.here.home) {
        return senses.wounded ? HEAL : WAIT;
    }
    if (SHORTCUTS && senses.trail_length < 2 * RANGE) {
        return head_for((Place){0, 0});
    }
    return senses.step_back == NO_WAY ? stumble() : move(senses.step_back);
}

// The three castes.

static Kind wanted(void) { return senses.order == TAKE_FOOD ? FOOD : POINTS; }

static void set_out(void) {
    returning = false;
    if (knows[wanted()]) {
        goal = finds[wanted()];
    } else if (senses.flags[FORAGE].stands && roll(100) >= SCOUTS) {
        goal = senses.flags[FORAGE].place;
    } else {
        goal = somewhere(80);
    }
}

// Towards what she wants, or else along marks that lead away from home; the others lead in circles.
static Way sniff(void) {
    Way marked = NO_WAY;
    for (int turn = 0, first = roll(4); turn < 4; turn++) {
        Way way = (first + turn) % 4;
        Cell *cell = &senses.beside[way];
        if (cell->units[wanted()] && !cell->blocked) {
            return way;
        }
        if (cell->pheromone && STEPS[way].x * place.x + STEPS[way].y * place.y >= 0) {
            marked = way;
        }
    }
    if (knows[wanted()] || marked == NO_WAY || roll(100) < 5) {
        return NO_WAY;
    }
    goal = (Place){place.x + place.x / 4, place.y + place.y / 4};
    return marked;
}

static Action work(void) {
    int load = senses.carried[FOOD] + senses.carried[POINTS];
    if (senses.here.home) {
        if (load > 0) {
            return DROP + (senses.carried[POINTS] ? POINTS : FOOD);
        }
        set_out();
    }
    bool is_full = load >= senses.rules.capacity;
    if (returning || is_full || senses.order == HOME || senses.trail_length > RANGE) {
        NOTE("going home");
        returning = true;
        Action step = go_home();
        return is_full && senses.carried[wanted()] && tried != NO_WAY ? MARK_AND_MOVE + tried : step;
    }
    NOTE("foraging");
    for (Kind kind = FOOD; kind <= POINTS; kind++) {
        if (senses.here.units[kind]) {
            knows[kind] = true;
            finds[kind] = place;
        }
    }
    if (senses.here.units[wanted()]) {
        goal = place;
        return TAKE + wanted();
    }
    Way way = sniff();
    if (way != NO_WAY) {
        return move(way);
    }
    if (steps_to(goal) == 0) {
        goal = somewhere(knows[wanted()] ? 6 : 30);
        knows[wanted()] = false;
    }
    return head_for(goal);
}

// A commander relays the queen's order just by being within earshot.
static Action guard(void) {
    if (senses.wounded) {
        NOTE("going home to heal");
        return go_home();
    }
    if (senses.enemy.caste == WORKER || senses.enemy.caste == COMMANDER) {
        NOTE("attacking");
        return head_for((Place){place.x + senses.enemy.offset.x, place.y + senses.enemy.offset.y});
    }
    NOTE("on guard");
    if (senses.here.home) {
        goal = somewhere(POST_DISTANCE);
    }
    return head_for(senses.flags[WAR].stands ? senses.flags[WAR].place : goal);
}

static Action reign(void) {
    int length = age + senses.report.ticks_left;
    bool is_growing = senses.report.workers < WORKERS_WANTED;
    Order order = is_growing && age * 100 < POINTS_FROM * length ? TAKE_FOOD : TAKE_POINTS;
    give_order(senses.report.ticks_left < HOME_TICKS ? HOME : order);

    // There is news only where there are flags, as in the arena.
    News news;
    for (int index = 0; index < 10 && read_news(index, &news); index++) {
        if (news.what == WORKER_DIED) {
            move_flag(WAR, true, news.place.x, news.place.y);
        } else if (news.what == (order == TAKE_FOOD ? FOOD_CAME : POINTS_CAME)) {
            move_flag(FORAGE, true, news.place.x, news.place.y);
        }
    }

    if (senses.report.commanders * 100 < ARMY * senses.report.workers) {
        return senses.report.food >= senses.rules.commander_cost ? HATCH + COMMANDER : WAIT;
    }
    return is_growing && senses.report.food >= senses.rules.worker_cost ? HATCH + WORKER : WAIT;
}

Action decide(void) {
    if (tried != NO_WAY && senses.last_action_worked) {
        place.x += STEPS[tried].x;
        place.y += STEPS[tried].y;
    }
    tried = NO_WAY;
    age++;
    switch (senses.caste) {
    case WORKER:
        return work();
    case COMMANDER:
        return guard();
    default:
        return reign();
    }
}
