//! Each board's memory.

const KIB: usize = 1024;

pub(crate) struct Region {
    origin: usize,
    pub(crate) bytes: usize,
}

pub(crate) struct Board {
    pub(crate) name: &'static str,
    /// The value of `cfg(board)`.
    key: &'static str,
    target: &'static str,
    pub(crate) flash: Region,
    pub(crate) ram: Region,
    linker_scripts: &'static [&'static str],
}

/// QEMU gives the last two more memory than this. They are held to that of a common chip.
const BOARDS: &[Board] = &[
    Board {
        name: "micro:bit",
        key: "microbit",
        target: "thumbv6m-none-eabi",
        flash: Region { origin: 0, bytes: 256 * KIB },
        ram: Region { origin: 0x2000_0000, bytes: 16 * KIB },
        linker_scripts: &["link.x"],
    },
    Board {
        name: "Cortex-M4",
        key: "cortex-m4",
        target: "thumbv7em-none-eabi",
        flash: Region { origin: 0, bytes: 512 * KIB },
        ram: Region { origin: 0x2000_0000, bytes: 128 * KIB },
        linker_scripts: &["link.x"],
    },
    Board {
        name: "RISC-V",
        key: "riscv",
        target: "riscv32imc-unknown-none-elf",
        flash: Region { origin: 0x8000_0000, bytes: 512 * KIB },
        ram: Region { origin: 0x8010_0000, bytes: 128 * KIB },
        linker_scripts: &["memory.x", "link.x"],
    },
];

/// riscv-rt asks where each section goes, and cortex-m-rt ignores this.
const ALIASES: &str = r#"
REGION_ALIAS("REGION_TEXT", FLASH);
REGION_ALIAS("REGION_RODATA", FLASH);
REGION_ALIAS("REGION_DATA", RAM);
REGION_ALIAS("REGION_BSS", RAM);
REGION_ALIAS("REGION_HEAP", RAM);
REGION_ALIAS("REGION_STACK", RAM);
"#;

impl Board {
    pub(crate) fn of_target(target: &str) -> Result<&'static Self, String> {
        BOARDS.iter().find(|board| board.target == target).ok_or_else(|| {
            let targets: Vec<_> = BOARDS.iter().map(|board| board.target).collect();
            format!("no board is a {target}; give --target one of {}", targets.join(", "))
        })
    }

    pub(crate) fn select(&self) {
        let keys: Vec<_> = BOARDS.iter().map(|board| format!("{:?}", board.key)).collect();
        println!("cargo::rustc-check-cfg=cfg(board, values({}))", keys.join(", "));
        println!("cargo::rustc-cfg=board={:?}", self.key);
        self.linker_scripts.iter().for_each(|script| println!("cargo::rustc-link-arg=-T{script}"));
    }

    pub(crate) fn memory_layout(&self) -> String {
        let line = |name, region: &Region| {
            format!("  {name} : ORIGIN = {:#x}, LENGTH = {}\n", region.origin, region.bytes)
        };
        format!("MEMORY {{\n{}{}}}\n{ALIASES}", line("FLASH", &self.flash), line("RAM", &self.ram))
    }

    pub(crate) fn constants(&self) -> String {
        format!("/// The board's RAM, in bytes.\npub const BYTES: usize = {};\n", self.ram.bytes)
    }
}
