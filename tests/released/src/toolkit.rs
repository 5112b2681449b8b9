//! What the manual shows of core, maps, bots and the protocol, with the Rust starter that it offers.

use std::error::Error;

use explorandum_bots::memory::{Memory, Tile};
use explorandum_bots::search::{Graph, Search, Slot};
use explorandum_bots::space::{Cyclist, Estimator};
use explorandum_bots::{Bot, Effort, Navigator, NoNotes, Pioneer, Sought};
use explorandum_core::replay::Replay;
use explorandum_core::*;
use explorandum_maps::{Recipe, read};
use explorandum_protocol::{Message, Reply};

type Result = std::result::Result<(), Box<dyn Error>>;

const HELLO: &[u8] =
    b"hello protocol=1 seat=0 players=1 range=1 radius=1 hours=9 seed=1 turn_ms=0 game_ms=0";
const TURN: &[u8] = b"turn hour=0 x=0 y=0 around=~~.~~~~~ view=?~?/~../?~? others=-";

#[test]
fn the_starter_answers_a_turn() -> Result {
    let Some(Message::Hello(hello)) = Message::parse(HELLO)? else { panic!("no hello") };
    let briefing: &Briefing = &hello.briefing;
    let mut navigator = Navigator::new(vec![Tile::EMPTY; 16], vec![Slot::EMPTY; 64]);
    navigator.begin(briefing);
    assert_eq!((briefing.range.radius(), Reply::Ready("").to_string()), (1, "ready".into()));

    let Some(Message::Turn(turn)) = Message::parse(TURN)? else { panic!("no turn") };
    let observation = turn.observation();
    navigator.observe(&observation);
    let unwalked =
        |memory: &Memory<_>, cell| u32::from(memory.get(cell).nearest_squared() > Some(0));
    let goal: Offset = match navigator.seek(u32::MAX, unwalked) {
        Sought::Found(cell) => cell,
        Sought::Nowhere | Sought::TooFar => panic!("no goal"),
    };
    let replies = [
        Reply::Note("east"),
        Reply::Mark(Mark::new(goal, Some(Colour([255, 0, 0])))),
        Reply::Act { action: navigator.step(&observation), hour: Some(observation.hour) },
    ];
    assert_eq!(
        replies.map(|reply| reply.to_string()),
        ["note east", "mark 1 0 #ff0000", "move E hour=0"]
    );
    Ok(())
}

#[test]
fn the_built_in_bots_take_the_callers_storage() -> Result {
    let Some(Message::Hello(hello)) = Message::parse(HELLO)? else { panic!("no hello") };
    let Some(Message::Turn(turn)) = Message::parse(TURN)? else { panic!("no turn") };
    let (tiles, slots) = ([Tile::EMPTY; 16], [Slot::EMPTY; 64]);
    let workspace = vec![0; Effort::LEAST.workspace_needed()];
    let bots: [&mut dyn Bot; 2] = [
        &mut Cyclist::new(Estimator::Flood, tiles, slots),
        &mut Pioneer::new(Effort::LEAST, tiles, slots, workspace)?,
    ];
    for bot in bots {
        bot.begin(&hello.briefing);
        assert_eq!(bot.turn(&turn.observation(), &mut NoNotes), Action::Step(Direction::E));
    }
    Ok(())
}

#[test]
fn a_search_takes_any_graph_and_step_cost() {
    struct Doubling;
    impl Graph for Doubling {
        type Node = u32;

        fn successors(&self, node: u32) -> impl Iterator<Item = u32> {
            [node + 1, 2 * node].into_iter()
        }
    }
    let mut slots = [Slot::EMPTY; 64];
    let mut search = Search::new(Doubling, |_, _| 1, &mut slots);
    search.add_source(1);
    assert_eq!(search.find(|reached| reached.node == 10).map(|reached| reached.cost), Some(4));
}

#[test]
fn a_replay_is_played_and_forked_in_the_callers_storage() -> Result {
    let replay = Replay::from_bytes(include_bytes!("../../fixtures/v1.replay"))?;
    let setup: &Setup<'_> = replay.setup();
    let mut table = vec![0; SightTable::words_needed(setup.range())];
    let sight = SightTable::build(setup.range(), &mut table)?;
    let words = Game::words_needed(setup.map().size(), setup.range(), 5);
    let [mut storage, mut spare] = [(); 2].map(|()| vec![0; words]);

    let game = Game::<6>::with_seats(setup, sight, &mut storage)?;
    let mut fork = game.fork(&mut spare)?;
    replay.actions().try_for_each(|action| fork.submit(action))?;
    assert!(fork.turn().is_none() && game.turn().is_some());
    assert_eq!(Claims::tally(fork.claims()).digest().to_string(), "77538a96a5ab25ab");
    Ok(())
}

#[test]
fn maps_are_generated_and_read() -> Result {
    let recipe: Recipe = "gen:lakes,seed=1,size=16,symmetric".parse()?;
    assert_eq!(recipe.generate().map().land_cells(), 110);

    let file = concat!(env!("CARGO_MANIFEST_DIR"), "/../../maps/islands/cape.txt");
    assert_eq!(read(file.as_ref())?.island.map().size(), Size::new(7, 3)?);
    Ok(())
}
