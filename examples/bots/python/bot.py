"""A Myrmex colony. Change the numbers and the three castes; the plumbing is at the end.

    myrmex play --brain 'exec:python3 bot.py' --brain classic --brain classic

Standard output belongs to the game, so debug with print(..., file=sys.stderr) or self.note.
"""

from __future__ import annotations

import io
import random
import sys
from functools import lru_cache
from typing import NamedTuple

WORKERS_WANTED = 700  # The queen asks for food until she has so many,
POINTS_FROM = 0.3  # or until this share of the match has passed.
ARMY = 0.08  # Commanders for each worker.
HOME_TICKS = 80  # She calls everyone home this long before the end.
RANGE = 180  # A worker turns back when her trail is this long.
SCOUTS = 0.15  # The share of outings on which she ignores the forage flag.
POST_DISTANCE = 40  # How far from home commanders stand guard.
DETOUR_STEPS = 12  # How far an ant keeps going sideways when rock is in its way.
SHORTCUTS = False  # Whether an ant makes straight for home, rather than back along its trail.

STEPS = {"north": (0, -1), "east": (1, 0), "south": (0, 1), "west": (-1, 0)}
FLAGS_AT = {"worker": 14, "commander": 16, "queen": 21}

# The settings in force, such as rules["capacity"].
rules: dict[str, int] = {}


class Cell(NamedTuple):
    """What an ant feels of its own cell, or of one beside it."""

    blocked: bool
    units: dict[str, int]
    pheromone: int
    enemies: int
    home: bool


class Senses:
    """All that one ant knows on this tick."""

    def __init__(self, fields: list[str]) -> None:
        self.order = fields[2]
        self.wounded = fields[3] == "1"
        self.last_action_worked = fields[4] == "1"
        self.food = int(fields[5])
        self.points = int(fields[6])
        self.trail_length = int(fields[7])
        self.step_back = fields[8]  # A direction, or "-" at home or when walled off.
        self.here = read_cell(fields[9])
        self.beside = dict(zip(STEPS, map(read_cell, fields[10:14])))
        self.extra = fields[14:]  # What only commanders or the queen know, and the flags.
        flags = fields[FLAGS_AT[fields[1]] :]
        self.forage_flag = read_place(flags[0])
        self.war_flag = read_place(flags[1])
        self.news = flags[2:]  # For the queen: her dead, and the loads that came in.


class Ant:
    """One ant's private memory. It counts its steps, with home at (0, 0)."""

    def __init__(self, chance: random.Random) -> None:
        self.chance = chance
        self.x = self.y = 0
        self.tried: str | None = None
        self.detour = "north"
        self.detour_left = 0
        self.note = ""  # Shown in the window's inspector.

    def decide(self, senses: Senses) -> str:
        raise NotImplementedError

    def think(self, senses: Senses) -> str:
        if self.tried and senses.last_action_worked:
            dx, dy = STEPS[self.tried]
            self.x += dx
            self.y += dy
        self.tried = None
        return self.decide(senses)

    def move(self, direction: str) -> str:
        self.tried = direction
        return "move " + direction

    def stumble(self, senses: Senses) -> str:
        ways = [way for way, cell in senses.beside.items() if not cell.blocked]
        return self.move(self.chance.choice(ways)) if ways else "wait"

    def head_for(self, senses: Senses, x: int, y: int) -> str:
        if self.detour_left and not senses.beside[self.detour].blocked:
            self.detour_left -= 1
            return self.move(self.detour)
        self.detour_left = 0
        dx, dy = x - self.x, y - self.y
        across = ["east" if dx > 0 else "west"] if dx else []
        along = ["south" if dy > 0 else "north"] if dy else []
        across_first = self.chance.random() * (abs(dx) + abs(dy)) < abs(dx)
        for way in across + along if across_first else along + across:
            if not senses.beside[way].blocked:
                return self.move(way)
        if dx or dy:
            self.detour = self.chance.choice(list(STEPS))
            self.detour_left = self.chance.randrange(DETOUR_STEPS)
        return self.stumble(senses)

    def go_home(self, senses: Senses) -> str:
        if senses.here.home:
            return "heal" if senses.wounded else "wait"
        if SHORTCUTS and senses.trail_length < 2 * RANGE:
            return self.head_for(senses, 0, 0)
        return self.stumble(senses) if senses.step_back == "-" else self.move(senses.step_back)

    def somewhere(self, distance: int) -> tuple[int, int]:
        """A random place, up to `distance` cells each way from here."""
        spread = self.chance.randint
        return self.x + spread(-distance, distance), self.y + spread(-distance, distance)


class Worker(Ant):
    def __init__(self, chance: random.Random) -> None:
        super().__init__(chance)
        self.returning = False
        self.goal = self.somewhere(80)
        self.finds: dict[str, tuple[int, int]] = {}  # Where she last saw food, and points.

    def decide(self, senses: Senses) -> str:
        kind = "food" if senses.order == "food" else "points"
        full = senses.food + senses.points >= rules["capacity"]
        if senses.here.home:
            if senses.food or senses.points:
                return "drop points" if senses.points else "drop food"
            self.returning = False
            self.goal = self.finds.get(kind) or self.heed_flag(senses) or self.somewhere(80)
        if full or senses.order == "home" or senses.trail_length > RANGE:
            self.returning = True
        if self.returning:
            self.note = "going home"
            step = self.go_home(senses)
            return step.replace("move", "mark") if full and getattr(senses, kind) else step
        self.note = "foraging"
        return self.harvest(senses, kind) or self.follow_marks(senses, kind) or self.explore(senses, kind)

    def heed_flag(self, senses: Senses) -> tuple[int, int] | None:
        """Some never do, or no new heap would be found."""
        return senses.forage_flag if self.chance.random() > SCOUTS else None

    def harvest(self, senses: Senses, kind: str) -> str | None:
        self.finds.update((found, (self.x, self.y)) for found, units in senses.here.units.items() if units)
        if senses.here.units[kind]:
            self.goal = (self.x, self.y)
            return "take " + kind
        ways = [way for way, cell in senses.beside.items() if cell.units[kind] and not cell.blocked]
        return self.move(self.chance.choice(ways)) if ways else None

    def follow_marks(self, senses: Senses, kind: str) -> str | None:
        """Only marks that lead away from home; the others lead in circles."""
        if kind in self.finds:
            return None
        ways = [
            way
            for way, cell in senses.beside.items()
            if cell.pheromone and STEPS[way][0] * self.x + STEPS[way][1] * self.y >= 0
        ]
        if not ways or self.chance.random() < 0.05:
            return None
        self.goal = (round(self.x * 1.25), round(self.y * 1.25))
        return self.move(self.chance.choice(ways))

    def explore(self, senses: Senses, kind: str) -> str:
        if (self.x, self.y) == self.goal:
            self.goal = self.somewhere(6 if self.finds.pop(kind, None) else 30)
        return self.head_for(senses, *self.goal)


class Commander(Ant):
    """Relays the queen's order just by being within earshot."""

    def __init__(self, chance: random.Random) -> None:
        super().__init__(chance)
        self.post = self.somewhere(POST_DISTANCE)

    def decide(self, senses: Senses) -> str:
        if senses.wounded:
            self.note = "going home to heal"
            return self.go_home(senses)
        enemy = senses.extra[1].split(",")  # extra[0] is the age of the call that it holds.
        if enemy[-1] in ("worker", "commander"):
            self.note = "attacking"
            return self.head_for(senses, self.x + int(enemy[0]), self.y + int(enemy[1]))
        self.note = "to the war flag" if senses.war_flag else "on guard"
        return self.head_for(senses, *(senses.war_flag or self.post))


class Queen(Ant):
    def __init__(self, chance: random.Random) -> None:
        super().__init__(chance)
        self.ticks = 0

    def decide(self, senses: Senses) -> str:
        ticks_left, _score, food, workers, commanders = map(int, senses.extra[:5])
        self.ticks += 1
        length = self.ticks + ticks_left
        if ticks_left < HOME_TICKS:
            order = "home"
        elif workers < WORKERS_WANTED and self.ticks < POINTS_FROM * length:
            order = "food"
        else:
            order = "points"
        caste = "commander" if commanders < ARMY * workers else "worker"
        can_hatch = (caste == "commander" or workers < WORKERS_WANTED) and food >= rules[caste + "_cost"]
        action = f"hatch {caste}" if can_hatch else "wait"
        return f"{action} order {order}{self.move_flags(senses, order)}"

    def move_flags(self, senses: Senses, order: str) -> str:
        """To the latest death of a worker, and the latest find that suits the order. With flags only."""
        dead, loads = ([item.rpartition(",") for item in news.split(";")] for news in senses.news)
        war = [f" flag war {place}" for place, _, caste in dead if caste == "worker"]
        forage = [f" flag forage {place}" for place, _, kind in loads if kind == order]
        return "".join(war[-1:] + forage[-1:])


# The plumbing.

CASTES: dict[str, type[Ant]] = {"worker": Worker, "commander": Commander, "queen": Queen}


@lru_cache(maxsize=20_000)
def read_cell(field: str) -> Cell:
    blocked, food, points, pheromone, enemies, home = map(int, field.split(",")[:6])
    return Cell(blocked == 1, {"food": food, "points": points}, pheromone, enemies, home == 1)


@lru_cache(maxsize=1000)
def read_place(field: str) -> tuple[int, int] | None:
    east, _, south = field.partition(",")
    return (int(east), int(south)) if south else None


def main() -> None:
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(encoding="utf-8")  # Windows would write its own code page.
    seed = sys.stdin.readline().split()[2]
    print("ready 2", flush=True)
    ants: dict[str, Ant] = {}
    for line in sys.stdin:
        word, *rest = line.split()
        if word == "rules":
            rules.update((name, int(value)) for name, value in (pair.split("=") for pair in rest))
        elif word == "tick":
            living = {}
            answers = []
            for _ in range(int(rest[0])):
                fields = sys.stdin.readline().split()
                name = fields[0]
                ant = ants.get(name) or CASTES[fields[1]](random.Random(f"{seed} {name}"))
                living[name] = ant
                old_note = ant.note
                answer = f"{name} {ant.think(Senses(fields))}"
                answers.append(answer if ant.note == old_note else f"{answer} # {ant.note}")
            ants = living
            print("\n".join(answers), "done", sep="\n", flush=True)


if __name__ == "__main__":
    main()
