import java.io.BufferedReader;
import java.io.IOException;
import java.io.InputStreamReader;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.EnumMap;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.SplittableRandom;

/**
 * A Myrmex colony, for Java 17 or later. Change the numbers and the three castes; the plumbing is at the end.
 *
 * <pre>myrmex play --brain 'exec:java Bot.java' --brain classic --brain classic</pre>
 *
 * Standard output belongs to the game, so debug with System.err or an ant's note.
 */
public final class Bot {
    /** The queen asks for food until she has so many workers, or until this share of the match has passed. */
    static final int WORKERS_WANTED = 700;
    static final double POINTS_FROM = 0.3;
    /** Commanders for each worker. */
    static final double ARMY = 0.08;
    /** She calls everyone home this long before the end. */
    static final int HOME_TICKS = 80;
    /** A worker turns back when her trail is this long. */
    static final int RANGE = 180;
    /** The share of outings on which she ignores the forage flag, or no new heap would be found. */
    static final double SCOUTS = 0.15;
    /** How far from home commanders stand guard. */
    static final int POST_DISTANCE = 40;
    /** How far an ant keeps going sideways when rock is in its way. */
    static final int DETOUR_STEPS = 12;
    /** Whether an ant makes straight for home, rather than back along its trail. */
    static final boolean SHORTCUTS = false;

    /** The settings in force, such as "capacity". */
    static final Map<String, Integer> RULES = new HashMap<>();

    private Bot() { }

    enum Way {
        NORTH(0, -1), EAST(1, 0), SOUTH(0, 1), WEST(-1, 0);

        final int dx;
        final int dy;
        final String word = name().toLowerCase(Locale.ROOT);

        Way(int dx, int dy) {
            this.dx = dx;
            this.dy = dy;
        }
    }

    /** Counted in steps from home. */
    record Place(int x, int y) {
        /** Null for "-". */
        static Place read(String field) {
            String[] n = field.split(",");
            return n.length < 2 ? null : new Place(Integer.parseInt(n[0]), Integer.parseInt(n[1]));
        }

        Place plus(int dx, int dy) {
            return new Place(x + dx, y + dy);
        }
    }

    /** What an ant feels of its own cell, or of one beside it. */
    record Cell(boolean blocked, int food, int points, int pheromone, int enemies, boolean home) {
        static Cell read(String field) {
            int[] n = Arrays.stream(field.split(",")).mapToInt(Integer::parseInt).toArray();
            return new Cell(n[0] == 1, n[1], n[2], n[3], n[4], n[5] == 1);
        }

        int units(String kind) {
            return kind.equals("food") ? food : points;
        }
    }

    /** All that one ant knows on this tick. stepBack is null at home and when the trail is walled off. */
    record Senses(String order, boolean wounded, boolean lastActionWorked, int food, int points, int trailLength,
            Way stepBack, Cell here, Map<Way, Cell> beside, Place forageFlag, Place warFlag, String[] extra) {
        static Senses read(String[] f) {
            Map<Way, Cell> beside = new EnumMap<>(Way.class);
            for (Way way : Way.values()) {
                beside.put(way, Cell.read(f[10 + way.ordinal()]));
            }
            Way back = f[8].equals("-") ? null : Way.valueOf(f[8].toUpperCase(Locale.ROOT));
            int flags = Map.of("worker", 14, "commander", 16, "queen", 21).get(f[1]);
            return new Senses(f[2], f[3].equals("1"), f[4].equals("1"), Integer.parseInt(f[5]), Integer.parseInt(f[6]),
                    Integer.parseInt(f[7]), back, Cell.read(f[9]), beside, Place.read(f[flags]),
                    Place.read(f[flags + 1]), Arrays.copyOfRange(f, 14, f.length));
        }
    }

    /** One ant's private memory. */
    abstract static class Ant {
        final SplittableRandom chance;
        Place place = new Place(0, 0);
        Way tried;
        Way detour;
        int detourLeft;
        /** Shown in the window's inspector. */
        String note = "";

        Ant(SplittableRandom chance) {
            this.chance = chance;
        }

        abstract String decide(Senses senses);

        String think(Senses senses) {
            if (tried != null && senses.lastActionWorked()) {
                place = place.plus(tried.dx, tried.dy);
            }
            tried = null;
            return decide(senses);
        }

        String move(Way way) {
            tried = way;
            return "move " + way.word;
        }

        String moveAnyOf(List<Way> ways) {
            return ways.isEmpty() ? "wait" : move(ways.get(chance.nextInt(ways.size())));
        }

        String stumble(Senses senses) {
            return moveAnyOf(Arrays.stream(Way.values()).filter(way -> !senses.beside().get(way).blocked()).toList());
        }

        String headFor(Senses senses, Place goal) {
            if (detourLeft > 0 && !senses.beside().get(detour).blocked()) {
                detourLeft--;
                return move(detour);
            }
            detourLeft = 0;
            int dx = goal.x() - place.x();
            int dy = goal.y() - place.y();
            Way across = dx > 0 ? Way.EAST : Way.WEST;
            Way along = dy > 0 ? Way.SOUTH : Way.NORTH;
            boolean acrossFirst = chance.nextDouble() * (Math.abs(dx) + Math.abs(dy)) < Math.abs(dx);
            for (Way way : acrossFirst ? List.of(across, along) : List.of(along, across)) {
                if (way.dx * dx + way.dy * dy > 0 && !senses.beside().get(way).blocked()) {
                    return move(way);
                }
            }
            if (!goal.equals(place)) {
                detour = Way.values()[chance.nextInt(4)];
                detourLeft = chance.nextInt(DETOUR_STEPS);
            }
            return stumble(senses);
        }

        String goHome(Senses senses) {
            if (senses.here().home()) {
                return senses.wounded() ? "heal" : "wait";
            }
            if (SHORTCUTS && senses.trailLength() < 2 * RANGE) {
                return headFor(senses, new Place(0, 0));
            }
            return senses.stepBack() == null ? stumble(senses) : move(senses.stepBack());
        }

        Place somewhere(int distance) {
            return place.plus(chance.nextInt(-distance, distance + 1), chance.nextInt(-distance, distance + 1));
        }
    }

    static final class Worker extends Ant {
        boolean returning;
        Place goal = somewhere(80);
        /** Where she last saw food, and points. */
        final Map<String, Place> finds = new HashMap<>();

        Worker(SplittableRandom chance) {
            super(chance);
        }

        @Override
        String decide(Senses senses) {
            String kind = senses.order().equals("food") ? "food" : "points";
            int load = senses.food() + senses.points();
            boolean full = load >= RULES.get("capacity");
            if (senses.here().home()) {
                if (load > 0) {
                    return senses.points() > 0 ? "drop points" : "drop food";
                }
                returning = false;
                boolean heedsFlag = senses.forageFlag() != null && chance.nextDouble() > SCOUTS;
                goal = finds.getOrDefault(kind, heedsFlag ? senses.forageFlag() : somewhere(80));
            }
            returning |= full || senses.order().equals("home") || senses.trailLength() > RANGE;
            note = returning ? "going home" : "foraging";
            if (returning) {
                boolean marks = full && (kind.equals("food") ? senses.food() : senses.points()) > 0;
                return marks ? goHome(senses).replace("move", "mark") : goHome(senses);
            }
            String action = harvest(senses, kind);
            return action != null ? action : explore(senses, kind);
        }

        String harvest(Senses senses, String kind) {
            for (String found : List.of("food", "points")) {
                if (senses.here().units(found) > 0) {
                    finds.put(found, place);
                }
            }
            if (senses.here().units(kind) > 0) {
                goal = place;
                return "take " + kind;
            }
            List<Way> stocked = new ArrayList<>(List.of(Way.values()));
            stocked.removeIf(way -> senses.beside().get(way).blocked() || senses.beside().get(way).units(kind) == 0);
            return stocked.isEmpty() ? null : moveAnyOf(stocked);
        }

        String explore(Senses senses, String kind) {
            // Only marks that lead away from home; the others lead in circles.
            List<Way> marked = new ArrayList<>();
            for (Way way : Way.values()) {
                if (senses.beside().get(way).pheromone() > 0 && way.dx * place.x() + way.dy * place.y() >= 0) {
                    marked.add(way);
                }
            }
            if (!finds.containsKey(kind) && !marked.isEmpty() && chance.nextInt(100) < 95) {
                goal = place.plus(place.x() / 4, place.y() / 4);
                return moveAnyOf(marked);
            }
            if (place.equals(goal)) {
                goal = somewhere(finds.remove(kind) != null ? 6 : 30);
            }
            return headFor(senses, goal);
        }
    }

    /** Relays the queen's order just by being within earshot. */
    static final class Commander extends Ant {
        final Place post = somewhere(POST_DISTANCE);

        Commander(SplittableRandom chance) {
            super(chance);
        }

        @Override
        String decide(Senses senses) {
            if (senses.wounded()) {
                note = "going home to heal";
                return goHome(senses);
            }
            // extra[0] is the age of the call that it holds.
            String[] enemy = senses.extra()[1].split(",");
            boolean attacking = enemy.length > 2 && !enemy[2].equals("queen");
            Place duty = senses.warFlag() != null ? senses.warFlag() : post;
            note = attacking ? "attacking" : "on guard";
            Place goal = attacking ? place.plus(Integer.parseInt(enemy[0]), Integer.parseInt(enemy[1])) : duty;
            return headFor(senses, goal);
        }
    }

    static final class Queen extends Ant {
        int ticks;

        Queen(SplittableRandom chance) {
            super(chance);
        }

        @Override
        String decide(Senses senses) {
            long[] report = Arrays.stream(senses.extra()).limit(5).mapToLong(Long::parseLong).toArray();
            long ticksLeft = report[0];
            long food = report[2];
            boolean growing = report[3] < WORKERS_WANTED;
            ticks++;
            long length = ticks + ticksLeft;
            String order = growing && ticks < POINTS_FROM * length ? "food" : "points";
            if (ticksLeft < HOME_TICKS) {
                order = "home";
            }
            String caste = report[4] < ARMY * report[3] ? "commander" : "worker";
            boolean canHatch = (growing || caste.equals("commander")) && food >= RULES.get(caste + "_cost");
            // extra[9] lists her dead and extra[10] the loads that came in. With flags only.
            String flags = moveFlag("war", senses.extra()[9], "worker");
            flags += moveFlag("forage", senses.extra()[10], order);
            return (canHatch ? "hatch " + caste : "wait") + " order " + order + flags;
        }

        /** To the last place in the news whose item has this ending. */
        static String moveFlag(String flag, String news, String ending) {
            return Arrays.stream(news.split(";")).filter(item -> item.contains(",") && item.endsWith(ending))
                    .map(item -> " flag " + flag + " " + item.substring(0, item.lastIndexOf(',')))
                    .reduce("", (earlier, later) -> later);
        }
    }

    // The plumbing.

    /** Plays one match over standard input and output. */
    public static void main(String[] arguments) throws IOException {
        BufferedReader in = new BufferedReader(new InputStreamReader(System.in));
        SplittableRandom chance = new SplittableRandom(Long.parseLong(in.readLine().split(" ")[2]));
        System.out.println("ready 2");
        Map<String, Ant> ants = new HashMap<>();
        for (String line = in.readLine(); line != null; line = in.readLine()) {
            String[] words = line.split(" ");
            if (words[0].equals("rules")) {
                Arrays.stream(words).skip(1).map(pair -> pair.split("="))
                        .forEach(pair -> RULES.put(pair[0], Integer.parseInt(pair[1])));
            } else if (words[0].equals("tick")) {
                ants = playTick(in, Integer.parseInt(words[1]), ants, chance);
            }
        }
    }

    /** Returns the ants that are still alive. */
    static Map<String, Ant> playTick(BufferedReader in, int count, Map<String, Ant> ants, SplittableRandom chance)
            throws IOException {
        Map<String, Ant> living = new HashMap<>();
        StringBuilder answers = new StringBuilder();
        for (int i = 0; i < count; i++) {
            String[] fields = in.readLine().split(" ");
            Ant ant = ants.computeIfAbsent(fields[0], id -> switch (fields[1]) {
                case "queen" -> new Queen(chance.split());
                case "commander" -> new Commander(chance.split());
                default -> new Worker(chance.split());
            });
            living.put(fields[0], ant);
            String oldNote = ant.note;
            answers.append(fields[0]).append(' ').append(ant.think(Senses.read(fields)));
            answers.append(ant.note.equals(oldNote) ? "\n" : " # " + ant.note + "\n");
        }
        System.out.println(answers.append("done"));
        System.out.flush();
        return living;
    }
}
