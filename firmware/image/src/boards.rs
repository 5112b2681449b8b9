//! Every board and its memory. The firmware's build script and `cargo image` both read this file.

const KIB: usize = 1024;

pub(crate) struct Region {
    pub(crate) origin: usize,
    pub(crate) bytes: usize,
}

/// The kind of file that a board takes on its USB drive.
#[derive(Clone, Copy)]
pub(crate) enum Format {
    IntelHex,
    Uf2 { family: u32 },
}

pub(crate) struct Board {
    /// The value of `cfg(board)`, and for a real board the Cargo feature that chooses it.
    pub(crate) name: &'static str,
    pub(crate) target: &'static str,
    pub(crate) flash: Region,
    pub(crate) ram: Region,
    /// Bytes at the start of flash that hold the section `.boot2` and not the program.
    pub(crate) boot_loader: usize,
    /// A machine that only QEMU has takes no file.
    pub(crate) drive: Option<Drive>,
}

pub(crate) struct Drive {
    pub(crate) format: Format,
    /// How to find it, as the end of "Drag FILE onto".
    pub(crate) directions: &'static str,
}

const MICROBIT_DRIVE: Drive = Drive { format: Format::IntelHex, directions: "the drive MICROBIT" };

/// Where no board is named, the target's first is built for QEMU.
pub(crate) const BOARDS: &[Board] = &[
    Board {
        name: "microbit",
        target: "thumbv6m-none-eabi",
        flash: Region { origin: 0, bytes: 256 * KIB },
        ram: Region { origin: 0x2000_0000, bytes: 16 * KIB },
        boot_loader: 0,
        drive: Some(MICROBIT_DRIVE),
    },
    // QEMU gives these two more memory. They are limited to that of a common chip.
    Board {
        name: "cortex-m4",
        target: "thumbv7em-none-eabi",
        flash: Region { origin: 0, bytes: 512 * KIB },
        ram: Region { origin: 0x2000_0000, bytes: 128 * KIB },
        boot_loader: 0,
        drive: None,
    },
    Board {
        name: "riscv",
        target: "riscv32imc-unknown-none-elf",
        flash: Region { origin: 0x8000_0000, bytes: 512 * KIB },
        ram: Region { origin: 0x8010_0000, bytes: 128 * KIB },
        boot_loader: 0,
        drive: None,
    },
    Board {
        name: "microbit-v2",
        target: "thumbv7em-none-eabi",
        flash: Region { origin: 0, bytes: 512 * KIB },
        ram: Region { origin: 0x2000_0000, bytes: 128 * KIB },
        boot_loader: 0,
        drive: Some(MICROBIT_DRIVE),
    },
    Board {
        name: "pico",
        target: "thumbv6m-none-eabi",
        flash: Region { origin: 0x1000_0000, bytes: 2048 * KIB },
        ram: Region { origin: 0x2000_0000, bytes: 264 * KIB },
        boot_loader: 256,
        drive: Some(Drive {
            format: Format::Uf2 { family: 0xe48b_ff56 },
            directions: "the drive RPI-RP2, which appears if you hold BOOTSEL as you plug the Pico in",
        }),
    },
];
