//! `pioneer:effort=1,tiles=96,slots=400` on the UART, sized for 128 KiB of RAM.

#![no_std]
#![no_main]

use explorandum_bots::memory::Tile;
use explorandum_bots::search::Slot;
use explorandum_bots::{Effort, Pioneer};
use explorandum_firmware::board::entry;
use explorandum_firmware::{fail, ram, run, serve};
use explorandum_protocol::longest_line;

const TILES: usize = 96;
const SLOTS: usize = 400;
const WORKSPACE: usize = Effort::LEAST.workspace_needed();
const MAX_RADIUS: u32 = 16;

const LENT: usize = size_of::<[Tile; TILES]>() + size_of::<[Slot; SLOTS]>() + WORKSPACE;

/// The stack that planning needs, on top of what every program reserves.
const PLANNING_STACK: usize = 28 * 1024;

const _: () = assert!(
    ram::has_room_for(LENT + PLANNING_STACK),
    "pioneer does not fit in this board's RAM; choose microbit-v2 or pico, or for QEMU --target thumbv7em-none-eabi"
);

#[entry]
fn main() -> ! {
    run(|| {
        let mut tiles = [Tile::EMPTY; TILES];
        let mut slots = [Slot::EMPTY; SLOTS];
        let mut workspace = [0; WORKSPACE];
        let Ok(bot) = &mut Pioneer::new(Effort::LEAST, &mut tiles, &mut slots, &mut workspace)
        else {
            fail(format_args!("the workspace is too small"))
        };
        let bytes = LENT + size_of_val(bot);
        serve::<{ longest_line(MAX_RADIUS) }>("pioneer", bot, bytes)
    })
}
