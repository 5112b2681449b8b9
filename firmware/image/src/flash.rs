//! What goes into a board's flash, and the files that carry it there.

use anyhow::{Context, Result};
use ihex::Record;
use object::LittleEndian;
use object::elf::PT_LOAD;
use object::read::elf::{ElfFile32, ProgramHeader};

use crate::boards::{Format, Region};

const ERASED: u8 = 0xff;

/// One run of bytes from the start of flash. The RP2040 writes a file with gaps wrongly.
pub(crate) struct Flash {
    origin: usize,
    bytes: Vec<u8>,
}

impl Flash {
    pub(crate) fn from_elf(elf: &[u8], flash: &Region) -> Result<Self> {
        let file = ElfFile32::<LittleEndian>::parse(elf)?;
        let mut bytes = Vec::new();
        for segment in file.elf_program_headers() {
            let content = segment.data(LittleEndian, elf).ok().context("the ELF is cut short")?;
            if segment.p_type(LittleEndian) != PT_LOAD || content.is_empty() {
                continue;
            }
            let address = segment.p_paddr(LittleEndian) as usize;
            let start = address.checked_sub(flash.origin);
            let start = start.filter(|start| start + content.len() <= flash.bytes);
            let start = start.with_context(|| format!("{address:#x} is outside the flash"))?;
            bytes.resize(bytes.len().max(start + content.len()), ERASED);
            bytes[start..][..content.len()].copy_from_slice(content);
        }
        Ok(Self { origin: flash.origin, bytes })
    }

    pub(crate) fn encode(&self, format: Format) -> Result<Vec<u8>> {
        match format {
            Format::IntelHex => self.intel_hex(),
            Format::Uf2 { family } => Ok(self.uf2(family)),
        }
    }

    /// Each piece with its address.
    fn pieces(&self, length: usize) -> impl ExactSizeIterator<Item = (u32, &[u8])> {
        let pieces = self.bytes.chunks(length).enumerate();
        pieces.map(move |(index, piece)| ((self.origin + index * length) as u32, piece))
    }

    /// Addresses only rise, as the micro:bit's loader needs.
    fn intel_hex(&self) -> Result<Vec<u8>> {
        const RECORD_BYTES: usize = 16;
        let mut records = Vec::new();
        for (address, piece) in self.pieces(RECORD_BYTES) {
            let offset = address as u16;
            if offset == 0 || records.is_empty() {
                records.push(Record::ExtendedLinearAddress((address >> 16) as u16));
            }
            records.push(Record::Data { offset, value: piece.into() });
        }
        records.push(Record::EndOfFile);
        Ok(ihex::create_object_file_representation(&records)?.into())
    }

    fn uf2(&self, family: u32) -> Vec<u8> {
        const FIRST_MAGIC: u32 = 0x0a32_4655;
        const SECOND_MAGIC: u32 = 0x9e5d_5157;
        const LAST_MAGIC: u32 = 0x0ab1_6f30;
        const HAS_FAMILY: u32 = 0x2000;
        const BLOCK_BYTES: usize = 512;
        /// The RP2040 skips a block that claims any other length, even the last.
        const PAGE_BYTES: u32 = 256;

        let pages = self.pieces(PAGE_BYTES as usize);
        let count = pages.len() as u32;
        let blocks = pages.zip(0..).flat_map(|((address, page), number)| {
            let header =
                [FIRST_MAGIC, SECOND_MAGIC, HAS_FAMILY, address, PAGE_BYTES, number, count, family];
            let mut block = [header.map(u32::to_le_bytes).as_flattened(), page].concat();
            block.resize(BLOCK_BYTES - size_of_val(&LAST_MAGIC), 0);
            block.extend(LAST_MAGIC.to_le_bytes());
            block
        });
        blocks.collect()
    }
}
