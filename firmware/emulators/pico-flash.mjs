// What rp2040js lacks for reading a flash chip's unique ID: that command, and three functions of the
// boot ROM. As on a board, a program that uses flash while it is unmapped crashes.

export const FLASH = 0x10000000;
export const UNIQUE_ID = "E660A4931754C82B";

const FLASH_END = 0x14000000;
const READ_UNIQUE_ID = 0x4b;
const DUMMY_BYTES = 4;

// The keys of two of the emulator's peripherals, and offsets in them.
const SSI = 0x18000;
const CONTROL = 0x00;
const BYTES_RECEIVED = 0x24;
const DATA = 0x60;
const IO_QSPI = 0x40018;
const CHIP_SELECT = 0x0c;

const QUAD_FRAMES = 2;
const FORCED_LOW = 2;

const LOOKUP_POINTER = 0x18;
const FUNCTIONS = 0x100;
const BREAKPOINT = 0xbe00;
const RETURN = 0x4770;

/** @param {import("rp2040js").RP2040} chip */
export function attachFlash(chip) {
  let isMapped = true;
  let forcedSelect = 0;
  /** @type {number[]} */
  let sent = [];
  /** @type {number[]} */
  const received = [];

  attachRom(chip, {
    IF: () => {}, // connect_internal_flash
    EX: () => (isMapped = false), // flash_exit_xip
    FC: () => (forcedSelect = 0), // flash_flush_cache
  });

  chip.peripherals[IO_QSPI].writeUint32 = (offset, value) => {
    if (offset === CHIP_SELECT) [forcedSelect, sent] = [(value >> 8) & 3, []];
  };

  const ssi = chip.peripherals[SSI];
  const [read, write] = [ssi.readUint32.bind(ssi), ssi.writeUint32.bind(ssi)];
  ssi.readUint32 = (offset) => {
    if (offset === BYTES_RECEIVED) return received.length;
    return (offset === DATA ? received.shift() : undefined) ?? read(offset);
  };
  ssi.writeUint32 = (offset, value) => {
    // The boot loader ends by choosing quad frames, which need the chip select left alone.
    if (offset === CONTROL && ((value >> 21) & 3) === QUAD_FRAMES) isMapped = forcedSelect === 0;
    if (offset !== DATA || isMapped || forcedSelect !== FORCED_LOW) return write(offset, value);
    const place = sent.push(value) - 2 - DUMMY_BYTES;
    const byte = sent[0] === READ_UNIQUE_ID ? Buffer.from(UNIQUE_ID, "hex")[place] : undefined;
    received.push(byte ?? 0xff);
  };

  for (const name of /** @type {const} */ (["readUint8", "readUint16", "readUint32"])) {
    const readMemory = chip[name].bind(chip);
    chip[name] = (address) => {
      if (!isMapped && address >= FLASH && address < FLASH_END) {
        throw new Error(`0x${address.toString(16)} was read while flash was unmapped`);
      }
      return readMemory(address);
    };
  }
}

/**
 * Fills the ROM with a lookup function and these, each a breakpoint that is handled here.
 * @param {import("rp2040js").RP2040} chip
 * @param {Record<string, () => unknown>} functions by their two-letter codes
 */
function attachRom(chip, functions) {
  const address = (/** @type {number} */ index) => FUNCTIONS + 4 * index + 1;
  const lookUp = () => {
    const { registers } = chip.core;
    const code = String.fromCharCode(registers[1] & 0xff, registers[1] >> 8);
    if (!(code in functions)) throw new Error(`the ROM's function ${code} is not emulated`);
    registers[0] = address(1 + Object.keys(functions).indexOf(code));
  };
  const handlers = [lookUp, ...Object.values(functions)];
  chip.bootrom[LOOKUP_POINTER / 4] = address(0);
  handlers.forEach((_, index) => {
    chip.bootrom[FUNCTIONS / 4 + index] = (RETURN << 16) | BREAKPOINT | index;
  });
  chip.onBreak = (index) => handlers[index]();
}
