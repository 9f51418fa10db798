"""A Myrmex colony. Change the numbers and the three castes; the plumbing is at the end.

    myrmex play --brain 'exec:python3 bot.py' --brain classic --brain classic

Standard output belongs to the game, so debug with print(..., file=sys.stderr) or self.note.
"""

from __future__ import annotations

import random
import sys
from functools import lru_cache
from typing import NamedTuple

WORKERS_WANTED = 160  # The queen asks for food until she has so many,
POINTS_FROM = 0.35  # or until this share of the match has passed.
HOME_TICKS = 220  # She calls everyone home this long before the end.
RANGE = 180  # A worker turns back when her trail is this long.
REMEMBER_FINDS = False  # Whether a worker heads back to where she last filled up.
SCOUTS = 0.2  # The share of outings on which she ignores the forage flag.
POST_DISTANCE = 55  # How far from home commanders stand guard.

STEPS = {"north": (0, -1), "east": (1, 0), "south": (0, 1), "west": (-1, 0)}
WANTED = {"food": ("food",), "points": ("points",)}
BOTH = ("points", "food")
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

    def move(self, direction: str, mark: bool = False) -> str:
        self.tried = direction
        return ("mark " if mark else "move ") + direction

    def stumble(self, senses: Senses) -> str:
        ways = [way for way, cell in senses.beside.items() if not cell.blocked]
        return self.move(self.chance.choice(ways)) if ways else "wait"

    def head_for(self, senses: Senses, x: int, y: int) -> str | None:
        """A step towards a place; None if the ant is there, or rock is in the way."""
        dx, dy = x - self.x, y - self.y
        across = ["east" if dx > 0 else "west"] if dx else []
        along = ["south" if dy > 0 else "north"] if dy else []
        across_first = self.chance.random() * (abs(dx) + abs(dy)) < abs(dx)
        for way in across + along if across_first else along + across:
            if not senses.beside[way].blocked:
                return self.move(way)
        return None

    def go_home(self, senses: Senses, mark: bool = False) -> str:
        if senses.here.home:
            return "heal" if senses.wounded else "wait"
        if senses.step_back == "-":
            return self.stumble(senses)
        return self.move(senses.step_back, mark)

    def somewhere(self, distance: int) -> tuple[int, int]:
        """A random place, up to `distance` cells each way from here."""
        spread = self.chance.randint
        return self.x + spread(-distance, distance), self.y + spread(-distance, distance)


class Worker(Ant):
    def __init__(self, chance: random.Random) -> None:
        super().__init__(chance)
        self.returning = False
        self.goal = self.somewhere(80)
        self.find: tuple[int, int] | None = None

    def decide(self, senses: Senses) -> str:
        full = senses.food + senses.points >= rules["capacity"]
        if senses.here.home:
            if senses.food or senses.points:
                return "drop points" if senses.points else "drop food"
            self.returning = False
            self.find = self.find or self.heed_flag(senses)
            self.goal = self.find or self.somewhere(80)
        if full or senses.wounded or senses.order == "home" or senses.trail_length > RANGE:
            self.returning = True
        if self.returning:
            self.note = "going home"
            return self.go_home(senses, mark=full)
        self.note = "foraging"
        return self.harvest(senses) or self.follow_marks(senses) or self.explore(senses)

    def heed_flag(self, senses: Senses) -> tuple[int, int] | None:
        """Some never do, or no new heap would be found."""
        return senses.forage_flag if self.chance.random() > SCOUTS else None

    def harvest(self, senses: Senses) -> str | None:
        for kind in WANTED.get(senses.order, BOTH):
            if senses.here.units[kind]:
                self.find = (self.x, self.y) if REMEMBER_FINDS else None
                return "take " + kind
            for way, cell in senses.beside.items():
                if cell.units[kind] and not cell.blocked:
                    return self.move(way)
        return None

    def follow_marks(self, senses: Senses) -> str | None:
        """Only marks that lead away from home; the others lead in circles."""
        if self.find:
            return None
        ways = [
            way
            for way, cell in senses.beside.items()
            if cell.pheromone and STEPS[way][0] * self.x + STEPS[way][1] * self.y >= 0
        ]
        if not ways or self.chance.random() < 0.05:
            return None
        self.goal = (self.x * 2, self.y * 2)
        return self.move(self.chance.choice(ways))

    def explore(self, senses: Senses) -> str:
        step = self.head_for(senses, *self.goal)
        if step:
            return step
        self.find = None
        self.goal = self.somewhere(30)
        return self.stumble(senses)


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
            return self.head_for(senses, self.x + int(enemy[0]), self.y + int(enemy[1])) or "wait"
        self.note = "to the war flag" if senses.war_flag else "on guard"
        return self.head_for(senses, *(senses.war_flag or self.post)) or self.stumble(senses)


class Queen(Ant):
    def __init__(self, chance: random.Random) -> None:
        super().__init__(chance)
        self.ticks = 0

    def decide(self, senses: Senses) -> str:
        ticks_left, _score, food, workers, commanders = map(int, senses.extra[:5])
        self.ticks += 1
        length = self.ticks + ticks_left
        if ticks_left < min(HOME_TICKS, length / 4):
            order = "home"
        elif workers < WORKERS_WANTED and self.ticks < POINTS_FROM * length:
            order = "food"
        else:
            order = "points"
        caste = "commander" if commanders < rules["commanders"] else "worker"
        can_hatch = workers < WORKERS_WANTED and food >= rules[caste + "_cost"]
        action = f"hatch {caste}" if can_hatch else "wait"
        return f"{action} order {order}{self.move_flags(senses, order)}"

    def move_flags(self, senses: Senses, order: str) -> str:
        """To the latest death, and the latest find that suits the order. In the arena only."""
        dead, loads = ([item.rpartition(",") for item in news.split(";")] for news in senses.news)
        war = [f" flag war {place}" for place, _, _caste in dead if place]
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
