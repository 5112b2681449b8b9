// An Explorandum bot that walks to the nearest land that it has seen only from afar.
//
// Print debug output to Console.Error; `--logs DIR` keeps it.

Explorer? explorer = null;
// Console.WriteLine needs no flush.
while (Console.ReadLine() is string line)
{
    string[] words = line.Split(' ');
    var fields = new Dictionary<string, string>();
    foreach (string[] pair in words.Select(word => word.Split('=', 2)))
    {
        fields[pair[0]] = pair[^1];
    }
    if (words[0] == "hello")
    {
        explorer = new Explorer(int.Parse(fields["radius"]));
        Console.WriteLine("ready");
    }
    else if (words[0] == "turn" && explorer is not null)
    {
        Console.WriteLine(explorer.Turn(fields));
    }
}

/// <summary>How well a land cell is known. Water, mountains and unseen cells stay at None.</summary>
enum Level : byte { None, Far, Near, Walked }

sealed record Step(string Name, int Dx, int Dy);

readonly record struct Cell(int X, int Y)
{
    public Cell Plus(int dx, int dy) => new(X + dx, Y + dy);
}

/// <summary>A cell, and the first step on the way to it.</summary>
readonly record struct Route(Cell Cell, string? First);

/// <summary>What the bot knows in one game. Cells are relative to where it landed.</summary>
sealed class Explorer(int radius)
{
    const int Reach = 4160; // No coordinate is further from 0.
    const int SearchLimit = 20_000; // Cells in one search, so that a move is in time on any map.

    // In the order of the `around` field.
    static readonly Step[] Steps =
    [
        new("N", 0, -1),
        new("NE", 1, -1),
        new("E", 1, 0),
        new("SE", 1, 1),
        new("S", 0, 1),
        new("SW", -1, 1),
        new("W", -1, 0),
        new("NW", -1, -1),
    ];
    static readonly Step[] StraightFirst = [.. Steps.OrderBy(step => step.Name.Length)];

    readonly int near = Math.Min(radius / 2, 3); // Land seen from this many steps is Near.
    readonly Level[]?[] rows = new Level[2 * Reach + 1][];

    /// <summary>The answer to a <c>turn</c> line.</summary>
    public string Turn(Dictionary<string, string> fields)
    {
        var here = new Cell(int.Parse(fields["x"]), int.Parse(fields["y"]));
        Remember(here, fields["around"], fields["view"]);
        if ((Search(here, Level.Far) ?? Search(here, Level.Near)) is not (var goal, var first))
        {
            return "retire";
        }
        Console.WriteLine($"note heading for {goal.X},{goal.Y}");
        Console.WriteLine($"mark {goal.X} {goal.Y} red");
        return $"move {first} hour={fields["hour"]}";
    }

    ref Level LevelOf(Cell cell)
    {
        Level[] row = rows[cell.Y + Reach] ??= new Level[2 * Reach + 1];
        return ref row[cell.X + Reach];
    }

    void Learn(Cell cell, Level level)
    {
        if (LevelOf(cell) < level) LevelOf(cell) = level;
    }

    void Remember(Cell here, string around, string view)
    {
        Learn(here, Level.Walked);
        foreach (var (step, symbol) in Steps.Zip(around))
        {
            if (symbol == '.') Learn(here.Plus(step.Dx, step.Dy), Level.Far);
        }
        string[] viewRows = view.Split('/');
        for (int dy = -radius; dy <= radius; dy++)
        {
            for (int dx = -radius; dx <= radius; dx++)
            {
                if (viewRows[dy + radius][dx + radius] != '.') continue;
                bool isNear = Math.Abs(dx) <= near && Math.Abs(dy) <= near;
                Learn(here.Plus(dx, dy), isNear ? Level.Near : Level.Far);
            }
        }
    }

    /// <summary>The route to the nearest cell of this level, by breadth-first search.</summary>
    Route? Search(Cell here, Level level)
    {
        var queue = new Queue<Route>([new Route(here, null)]);
        var queued = new HashSet<Cell> { here };
        while (queued.Count < SearchLimit && queue.TryDequeue(out Route route))
        {
            if (LevelOf(route.Cell) == level) return route;
            foreach (Step step in StraightFirst)
            {
                Cell next = route.Cell.Plus(step.Dx, step.Dy);
                if (LevelOf(next) != Level.None && queued.Add(next))
                {
                    queue.Enqueue(new Route(next, route.First ?? step.Name));
                }
            }
        }
        return null;
    }
}
