//! What `pioneer` does in positions where the right play is plain.

use std::collections::HashSet;
use std::fmt::Arguments;
use std::fs;
use std::path::Path;

use explorandum_bots::memory::Tile;
use explorandum_bots::search::Slot;
use explorandum_bots::*;
use explorandum_core::*;
use explorandum_maps::{Bundled, Island, Recipe, parse};

fn pioneer(effort: Effort) -> impl Bot {
    let workspace = vec![0xa5; effort.workspace_needed()];
    Pioneer::new(effort, vec![Tile::EMPTY; 1000], vec![Slot::EMPTY; 20_000], workspace).unwrap()
}

fn field(width: usize, height: usize) -> Island {
    parse((".".repeat(width) + "\n").repeat(height).as_bytes()).unwrap().island
}

#[derive(Default)]
struct Played {
    path: Vec<Position>,
    cells: u32,
    available: u32,
    last_note: String,
    marks: usize,
}

impl Notes for Played {
    fn note(&mut self, text: Arguments<'_>) {
        self.last_note = text.to_string();
    }

    fn mark(&mut self, _: Mark) {
        self.marks += 1;
    }
}

/// How the game went for seat 0, which must never be blocked.
fn play(
    island: &Island,
    range: &str,
    hours: u32,
    starts: &[(i32, i32)],
    bots: &mut [&mut dyn Bot],
) -> Played {
    let map = island.map();
    let range = range.parse().unwrap();
    let given: Vec<_> = starts.iter().map(|&(x, y)| Position::new(x, y)).collect();
    let starts = if given.is_empty() { Starts::Dealt(bots.len()) } else { Starts::Given(&given) };
    let setup = Setup::new(map, range, Hour(hours), 1, starts).unwrap();
    let (mut table, mut storage) =
        (vec![0; SightTable::words_needed(range)], vec![0; setup.words_needed()]);
    let sight = SightTable::build(range, &mut table).unwrap();
    let mut game = Game::new(&setup, sight, &mut storage).unwrap();
    let mut played = Played::default();
    Seat::all().zip(bots.iter_mut()).for_each(|(seat, bot)| bot.begin(&setup.briefing(seat)));
    while let Some((seat, observation)) = game.turn() {
        let notes: &mut dyn Notes = if seat == Seat::FIRST { &mut played } else { &mut NoNotes };
        game.submit(bots[seat.index()].turn(&observation, notes)).unwrap();
        played.path.push(game.explorers()[0].position);
    }
    assert_eq!(game.explorers()[0].blocked, 0);
    let available = sight.available(&map, &mut vec![0; Visible::words_needed(range)]).unwrap();
    Played { cells: game.claims().tally().cells(Seat::FIRST), available, ..played }
}

#[test]
fn it_plays_at_every_range_and_effort() {
    let island = Bundled::find("passes").unwrap().island();
    for range in
        ["0", "0.5", "1", "1.5", "3.99", "7", "8", "15", "15.99", "16", "30.5", "31", "46", "64"]
    {
        for effort in (1..=5).filter_map(Effort::new) {
            let played =
                play(&island, range, 13, &[], &mut [&mut pioneer(effort), &mut Random::default()]);
            assert!(played.path.first() != played.path.last() && played.marks > 0, "range {range}");
        }
    }
}

#[test]
fn it_plays_just_short_of_each_coarser_chart() {
    let island = field(120, 120);
    for range in ["15.99", "30.9", "30.99", "45.99", "60.99"] {
        let bots: &mut [&mut dyn Bot] =
            &mut [&mut pioneer(Effort::DEFAULT), &mut Random::default()];
        let starts = [(0, 60), (99, 99)];
        let walking = play(&island, range, 40, &starts, bots);
        let standing =
            play(&island, range, 40, &starts, &mut [&mut Script::new([]), &mut Random::default()]);
        let (walking, standing) = (walking.cells, standing.cells);
        assert!(walking * 10 > standing * 11, "{walking} against {standing} at range {range}");
    }
}

#[test]
fn alone_it_sees_a_whole_maze_and_knows_its_score() {
    let played = play(
        &Bundled::find("maze").unwrap().island(),
        "3",
        20_000,
        &[],
        &mut [&mut pioneer(Effort::LEAST)],
    );
    assert_eq!(played.cells, played.available);
    assert!(
        played.last_note.starts_with(&format!("expects to keep {} cells", played.cells)),
        "{}",
        played.last_note
    );
}

/// The judge's games are too short to show this. Without the walk to a far frontier it has under 5,000.
#[test]
fn in_a_long_game_it_leaves_spent_ground_for_a_far_frontier() {
    let island = "gen:ranges,size=120,seed=2".parse::<Recipe>().unwrap().generate();
    let cells = play(&island, "3", 4000, &[], &mut [&mut pioneer(Effort::LEAST)]).cells;
    assert!(cells > 6200, "{cells}");
}

/// The turns of a game that is far longer than it needs, and the different cells that it stood on.
fn turns_and_cells_walked(island: &Island, effort: Effort, tiles: usize) -> (usize, usize) {
    let (tiles, slots) = (vec![Tile::EMPTY; tiles], [Slot::EMPTY; 128]);
    let mut bot = Pioneer::new(effort, tiles, slots, vec![0; effort.workspace_needed()]).unwrap();
    let path = play(island, "2", 30_000, &[(0, 0)], &mut [&mut bot]).path;
    let walked = HashSet::<_>::from_iter(path.iter().map(|cell| (cell.x, cell.y)).chain([(0, 0)]));
    (path.len(), walked.len())
}

#[test]
fn it_retires_when_it_has_stood_on_all_of_an_island_too_large_to_search() {
    // It sees the land across the water, and cannot get there.
    let island = parse("............~..\n".repeat(12).as_bytes()).unwrap().island;
    for effort in (1..=5).filter_map(Effort::new) {
        let (turns, walked) = turns_and_cells_walked(&island, effort, 100);
        assert!(walked == 144 && turns < 3 * 144, "{walked} cells in {turns} turns");
    }
}

#[test]
fn it_retires_on_an_island_too_large_to_remember() {
    let (turns, walked) = turns_and_cells_walked(&field(24, 24), Effort::LEAST, 16);
    assert!(walked > 500 && turns < 6 * 24 * 24, "{walked} cells in {turns} turns");
}

#[test]
fn it_retires_when_its_searches_are_too_small_to_find_the_last_cells() {
    let island = "gen:maze,size=40,seed=5".parse::<Recipe>().unwrap().generate();
    let workspace = vec![0; Effort::LEAST.workspace_needed()];
    let (tiles, slots) = (vec![Tile::EMPTY; 1000], [Slot::EMPTY; 16]);
    let mut bot = Pioneer::new(Effort::LEAST, tiles, slots, workspace).unwrap();
    let played = play(&island, "3", 100_000, &[], &mut [&mut bot]);
    assert!(played.cells > 950 && played.path.len() < 20_000, "{} moves", played.path.len());
}

#[test]
fn each_module_uses_only_those_below_it() {
    let folder = Path::new(env!("CARGO_MANIFEST_DIR")).join("src/pioneer");
    let read = |module: &str| fs::read_to_string(folder.join(module).with_extension("rs")).unwrap();
    let table = read("mod");
    let rows = table.lines().filter_map(|line| line.strip_prefix("//! | `")?.split('`').next());
    let modules = Vec::from_iter(rows);
    // The other files are mod.rs, tests.rs and the weights.
    assert_eq!(modules.len() + 3, fs::read_dir(&folder).unwrap().count());
    for (index, module) in modules.iter().enumerate() {
        for path in read(module).split("super::").skip(1).filter(|path| !path.starts_with('*')) {
            let used = path.split([':', ';']).next().unwrap();
            assert!(modules[index + 1..].contains(&used), "{module} uses {used}");
        }
    }
}

#[test]
fn it_leaves_the_shore_that_a_rival_is_taking_ahead_of_it() {
    let on_shore = |rival_start| {
        let mut rival = Script::new([Action::Step(Direction::E); 100]);
        let starts = [(0, 0), rival_start, (0, 1)];
        let mut southward = Script::new([Action::Step(Direction::S); 100]);
        let played = play(
            &field(120, 120),
            "5",
            80,
            &starts,
            &mut [&mut pioneer(Effort::DEFAULT), &mut rival, &mut southward],
        );
        played.path.iter().filter(|cell| cell.y == 0).count() * 100 / played.path.len()
    };
    let alone = on_shore((100, 100));
    let following = on_shore((2, 0));
    assert!(alone > 80 && following < 30, "{alone}% and {following}% of the time");
}

#[test]
fn with_long_sight_it_still_walks_the_very_edge_of_a_small_island() {
    let starts = [(11, 10), (12, 12)];
    let mut rival = Script::new([Action::Step(Direction::S); 4]);
    let bots: &mut [&mut dyn Bot] = &mut [&mut pioneer(Effort::DEFAULT), &mut rival];
    let path = play(&field(24, 24), "64", 300, &starts, bots).path;
    let corners = [(0, 0), (23, 0), (0, 23), (23, 23)].map(|(x, y)| Position::new(x, y));
    assert_eq!(corners.map(|corner| path.contains(&corner)), [true; 4]);
}

#[test]
fn two_pioneers_on_one_start_split_up() {
    let [mut one, mut other] = [(); 2].map(|()| pioneer(Effort::LEAST));
    let together = play(&field(200, 200), "3", 100, &[(100, 100); 2], &mut [&mut one, &mut other]);
    let alone = play(&field(200, 200), "3", 100, &[(100, 100)], &mut [&mut one]);
    assert!(together.cells * 10 > alone.cells * 7, "{} against {}", together.cells, alone.cells);
}

#[test]
fn the_least_effort_fits_a_microcontroller() {
    // A tile is larger on a host.
    type Tiles = [[u8; 136]; 160];
    type Small = Pioneer<Tiles, [Slot; 400], [u8; Effort::LEAST.workspace_needed()]>;
    assert!(size_of::<Small>() <= 112 << 10, "{}", size_of::<Small>());
    let too_little = vec![0; Effort::LEAST.workspace_needed() - 1];
    assert!(Pioneer::new(Effort::LEAST, [], [], too_little).is_err());
}
