import java.io.BufferedReader;
import java.io.IOException;
import java.io.InputStreamReader;
import java.nio.charset.StandardCharsets;
import java.util.ArrayDeque;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Queue;
import java.util.Set;

/**
 * An Explorandum bot that walks to the nearest land that it has seen only from afar.
 *
 * <p>An instance is what the bot knows in one game. Cells are relative to where it landed. Print
 * debug output to System.err; {@code --logs DIR} keeps it.
 */
public final class Bot {
    /** In the order of the {@code around} field. */
    private enum Step {
        N(0, -1), NE(1, -1), E(1, 0), SE(1, 1), S(0, 1), SW(-1, 1), W(-1, 0), NW(-1, -1);

        private final int dx;
        private final int dy;

        Step(int dx, int dy) {
            this.dx = dx;
            this.dy = dy;
        }
    }

    private record Cell(int x, int y) {
        Cell plus(int dx, int dy) {
            return new Cell(x + dx, y + dy);
        }
    }

    /** A cell, and the first step on the way to it. */
    private record Route(Cell cell, Step first) { }

    private static final List<Step> STRAIGHT_FIRST =
            List.of(Step.N, Step.E, Step.S, Step.W, Step.NE, Step.SE, Step.SW, Step.NW);

    // How well a land cell is known. Water, mountains and unseen cells stay at 0.
    private static final byte FAR = 1;
    private static final byte NEAR = 2;
    private static final byte WALKED = 3;

    /** No coordinate is further from 0. */
    private static final int REACH = 4160;
    /** Cells in one search, so that a move is in time on any map. */
    private static final int SEARCH_LIMIT = 20_000;

    private final int radius;
    /** Land seen from this many steps is NEAR. */
    private final int near;
    private final Map<Integer, byte[]> rows = new HashMap<>();

    private Bot(int radius) {
        this.radius = radius;
        this.near = Math.min(radius / 2, 3);
    }

    private byte[] row(int y) {
        return rows.computeIfAbsent(y, key -> new byte[2 * REACH + 1]);
    }

    private byte levelOf(Cell cell) {
        return row(cell.y())[cell.x() + REACH];
    }

    private void learn(Cell cell, byte level) {
        if (levelOf(cell) < level) {
            row(cell.y())[cell.x() + REACH] = level;
        }
    }

    private void remember(Cell here, String around, String view) {
        learn(here, WALKED);
        for (Step step : Step.values()) {
            if (around.charAt(step.ordinal()) == '.') {
                learn(here.plus(step.dx, step.dy), FAR);
            }
        }
        String[] viewRows = view.split("/");
        for (int dy = -radius; dy <= radius; dy++) {
            for (int dx = -radius; dx <= radius; dx++) {
                if (viewRows[dy + radius].charAt(dx + radius) == '.') {
                    boolean isNear = Math.abs(dx) <= near && Math.abs(dy) <= near;
                    learn(here.plus(dx, dy), isNear ? NEAR : FAR);
                }
            }
        }
    }

    /** The route to the nearest cell of this level, by breadth-first search. */
    private Optional<Route> search(Cell here, byte level) {
        Queue<Route> queue = new ArrayDeque<>(List.of(new Route(here, null)));
        Set<Cell> queued = new HashSet<>(List.of(here));
        while (!queue.isEmpty() && queued.size() < SEARCH_LIMIT) {
            Route route = queue.remove();
            if (levelOf(route.cell()) == level) {
                return Optional.of(route);
            }
            for (Step step : STRAIGHT_FIRST) {
                Cell next = route.cell().plus(step.dx, step.dy);
                if (levelOf(next) > 0 && queued.add(next)) {
                    queue.add(new Route(next, route.first() == null ? step : route.first()));
                }
            }
        }
        return Optional.empty();
    }

    /** The answer to a {@code turn} line. */
    private String turn(Map<String, String> fields) {
        Cell here = new Cell(Integer.parseInt(fields.get("x")), Integer.parseInt(fields.get("y")));
        remember(here, fields.get("around"), fields.get("view"));
        Optional<Route> route = search(here, FAR).or(() -> search(here, NEAR));
        if (route.isEmpty()) {
            return "retire";
        }
        Cell goal = route.get().cell();
        System.out.println("note heading for " + goal.x() + "," + goal.y());
        System.out.println("mark " + goal.x() + " " + goal.y() + " red");
        return "move " + route.get().first() + " hour=" + fields.get("hour");
    }

    private static Map<String, String> fields(String line) {
        Map<String, String> fields = new HashMap<>();
        for (String word : line.split(" ")) {
            String[] pair = word.split("=", 2);
            if (pair.length == 2) {
                fields.put(pair[0], pair[1]);
            }
        }
        return fields;
    }

    public static void main(String[] args) throws IOException {
        var input = new BufferedReader(new InputStreamReader(System.in, StandardCharsets.UTF_8));
        Bot bot = null;
        for (String line = input.readLine(); line != null; line = input.readLine()) {
            if (line.startsWith("hello ")) {
                bot = new Bot(Integer.parseInt(fields(line).get("radius")));
                System.out.println("ready");
            } else if (line.startsWith("turn ") && bot != null) {
                System.out.println(bot.turn(fields(line)));
            }
            System.out.flush();
        }
    }
}
