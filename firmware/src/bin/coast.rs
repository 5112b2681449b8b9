//! `coast:tiles=48,slots=200` on the UART, sized for the micro:bit.

#![no_std]
#![no_main]

use explorandum_bots::Coast;
use explorandum_bots::memory::Tile;
use explorandum_bots::search::Slot;
use explorandum_firmware::board::entry;
use explorandum_firmware::{run, serve};
use explorandum_protocol::longest_line;

const TILES: usize = 48;
const SLOTS: usize = 200;
const MAX_RADIUS: u32 = 16;

#[entry]
fn main() -> ! {
    run(|| {
        let mut tiles = [Tile::EMPTY; TILES];
        let mut slots = [Slot::EMPTY; SLOTS];
        let lent = size_of_val(&tiles) + size_of_val(&slots);
        let mut bot = Coast::new(&mut tiles, &mut slots);
        let bytes = lent + size_of_val(&bot);
        serve::<{ longest_line(MAX_RADIUS) }>("coast", &mut bot, bytes)
    })
}
