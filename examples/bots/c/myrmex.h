// Version 1 of the interface between Myrmex and a sandboxed ant. There is no need to change this file.
#ifndef MYRMEX_H
#define MYRMEX_H

#include <stdbool.h>

typedef enum { WORKER, COMMANDER, QUEEN, NOBODY = -1 } Caste;
typedef enum { GATHER, TAKE_FOOD, TAKE_POINTS, HOME, RAID } Order;
typedef enum { NORTH, EAST, SOUTH, WEST, NO_WAY = -1 } Way;
typedef enum { FOOD, POINTS } Kind;
typedef enum { FORAGE, WAR } Flag;

// All but the first two take something added: MOVE + EAST, TAKE + FOOD, HATCH + WORKER.
typedef int Action;
enum { WAIT = 0, HEAL = 1, MOVE = 10, MARK_AND_MOVE = 20, TAKE = 30, DROP = 40, HATCH = 50 };

// In cells to the east and to the south.
typedef struct {
    int x, y;
} Place;

typedef struct {
    int blocked, units[2], pheromone, enemies, home;
} Cell;

// All that one ant knows on this tick. Yes and no are 1 and 0.
typedef struct {
    Caste caste;
    Order order;
    int wounded, last_action_worked;
    int carried[2]; // By Kind.
    int trail_length;
    Way step_back;   // NO_WAY at home, and while the trail is walled off.
    unsigned chance; // New on every tick, and this ant's alone.
    Cell here, beside[4];
    struct {
        int stands;
        Place place; // From the anthill.
    } flags[2];

    // For a commander.
    int call_age;
    struct {
        Caste caste;  // NOBODY if none is in sight.
        Place offset; // From the commander.
    } enemy;

    // For the queen.
    struct {
        int ticks_left, score, food, workers, commanders, workers_lost, commanders_lost;
    } report;

    struct {
        int workers, commanders, capacity, worker_cost, commander_cost, sight;
        int queen_radius, commander_radius, decay_ticks, workers_hear_queen, flags, pheromone_enabled;
    } rules;
} Senses;

typedef struct {
    enum { FOOD_CAME, POINTS_CAME, WORKER_DIED, COMMANDER_DIED } what;
    Place place; // From the anthill.
} News;

#define FROM_GAME(name) __attribute__((import_module("myrmex"), import_name(name)))

// For the queen. `read_news` counts from 0, and returns false past the end.
FROM_GAME("order") void give_order(Order order);
FROM_GAME("flag") void move_flag(Flag flag, bool stands, int east, int south);
FROM_GAME("news") bool read_news(int index, News *news);

FROM_GAME("note") void send_note(const char *text, int length);
FROM_GAME("log_line") void send_log(const char *text, int length);

// The game fills this in, and then calls `decide`.
static Senses senses;

__attribute__((export_name("myrmex_1"))) Senses *where_senses_go(void) { return &senses; }
__attribute__((export_name("decide"))) Action decide(void);

// Shown in the window's inspector until it is replaced. It takes a string literal.
#define NOTE(text) send_note(text, sizeof("" text) - 1)

// Adds a line such as "trail 17" to the log.
static inline void log_number(const char *name, int number) {
    char line[100];
    char digits[10];
    int length = 0;
    int count = 0;
    for (; name[length] && length < 80; length++) {
        line[length] = name[length];
    }
    line[length++] = ' ';
    if (number < 0) {
        line[length++] = '-';
    }
    for (unsigned rest = number < 0 ? -(unsigned)number : (unsigned)number; rest || !count; rest /= 10) {
        digits[count++] = (char)('0' + rest % 10);
    }
    while (count) {
        line[length++] = digits[--count];
    }
    send_log(line, length);
}

// A number from 0 up to, but without, `bound`.
static inline int roll(int bound) {
    senses.chance = senses.chance * 1664525U + 1013904223U;
    return (int)(((unsigned long long)senses.chance * (unsigned)bound) >> 32);
}

#endif
