//! Reads the unique ID of the Pico's flash chip. The RP2040 has none of its own.

use core::arch::naked_asm;

use rp2040_hal::rom_data::{connect_internal_flash, flash_exit_xip, flash_flush_cache};

const READ_UNIQUE_ID: u8 = 0x4b;
/// The command, four bytes that the chip ignores, and eight during which it sends the ID.
const TRANSFER_BYTES: usize = 13;

/// The second-stage boot loader, at the start of flash. Called as a function, it maps flash again.
const BOOT_LOADER: *const [u32; 64] = 0x1000_0000 as _;

/// `GPIO_QSPI_SS_CTRL`, and the values that force the chip select low and high.
const CHIP_SELECT: usize = 0x4001_800c;
const SELECTED: u32 = 2 << 8;
const DESELECTED: u32 = 3 << 8;

/// The serial interface to the flash chip, and the offsets of its `RXFLR` and `DR0`.
const SSI: usize = 0x1800_0000;
const BYTES_RECEIVED: usize = 0x24;
const DATA: usize = 0x60;

/// # Safety
///
/// Flash cannot be read meanwhile, so no interrupt may run, nor the other core.
pub(super) unsafe fn unique_id() -> u64 {
    // SAFETY: flash is mapped there.
    let boot_loader = unsafe { BOOT_LOADER.read_volatile() };
    let calls = [
        connect_internal_flash::ptr() as usize,
        flash_exit_xip::ptr() as usize,
        flash_flush_cache::ptr() as usize,
        boot_loader.as_ptr().expose_provenance() | 1, // It is Thumb code.
    ];
    let mut bytes = [0; TRANSFER_BYTES];
    bytes[0] = READ_UNIQUE_ID;
    // SAFETY: the calls are in ROM or RAM, and the caller keeps everything else out of flash.
    unsafe { transfer(&mut bytes, &calls) };
    let [_, _, _, _, _, id @ ..] = bytes;
    u64::from_be_bytes(id)
}

/// Makes two of the `calls` to unmap flash, swaps `bytes` with the chip, and makes the other two to
/// map it again. It runs from RAM, and is assembly so that the compiler adds no call into flash.
#[unsafe(naked)]
#[unsafe(link_section = ".data.flash_transfer")]
unsafe extern "C" fn transfer(bytes: &mut [u8; TRANSFER_BYTES], calls: &[usize; 4]) {
    naked_asm!(
        "push {{r4, r5, r6, lr}}",
        "movs r4, r0",
        "movs r5, r1",
        "ldr r0, [r5]",
        "blx r0",
        "ldr r0, [r5, #4]",
        "blx r0",

        "ldr r6, ={CHIP_SELECT}",
        "ldr r0, ={SELECTED}",
        "str r0, [r6]",
        "ldr r1, ={SSI}",
        "movs r2, #0",
        "2: ldrb r0, [r4, r2]",
        "str r0, [r1, #{DATA}]",
        "3: ldr r0, [r1, #{BYTES_RECEIVED}]",
        "cmp r0, #0",
        "beq 3b",
        "ldr r0, [r1, #{DATA}]",
        "strb r0, [r4, r2]",
        "adds r2, #1",
        "cmp r2, #{TRANSFER_BYTES}",
        "bne 2b",
        "ldr r0, ={DESELECTED}",
        "str r0, [r6]",

        "ldr r0, [r5, #8]",
        "blx r0",
        "ldr r0, [r5, #12]",
        "blx r0",
        "pop {{r4, r5, r6, pc}}",
        ".ltorg",
        CHIP_SELECT = const CHIP_SELECT,
        SELECTED = const SELECTED,
        DESELECTED = const DESELECTED,
        SSI = const SSI,
        DATA = const DATA,
        BYTES_RECEIVED = const BYTES_RECEIVED,
        TRANSFER_BYTES = const TRANSFER_BYTES,
    )
}
