// Runs a .uf2 file on rp2040js, which also plays the computer at the other end of the USB cable.

import { readFileSync } from "node:fs";
import { ConsoleLogger, LogLevel, Simulator, USBCDC } from "rp2040js";
import { FLASH, UNIQUE_ID, attachFlash } from "./pico-flash.mjs";
import { Wire } from "./wire.mjs";

const BLOCK_BYTES = 512;
const HEADER_BYTES = 32;
const ADDRESS_AT = 12;
const PAGE_BYTES = 256;
const BOOT_LOADER_COPY = 0x20041f00;
const NANOSECONDS_PER_CYCLE = 8;
const INSTRUCTIONS_AT_ONCE = 20_000;
/** The USB request for string 3 in English, which usb-device gives to the serial number. */
const GET_SERIAL_NUMBER = Uint8Array.of(0x80, 6, 3, 3, 0x09, 0x04, 255, 0);
const STRING_DESCRIPTOR = 3;

const { rp2040: chip, clock } = new Simulator();
chip.logger = new ConsoleLogger(LogLevel.Error, true);

const file = readFileSync(process.argv[2]);
for (let block = 0; block < file.length; block += BLOCK_BYTES) {
  const page = file.subarray(block + HEADER_BYTES, block + HEADER_BYTES + PAGE_BYTES);
  chip.flash.set(page, file.readUInt32LE(block + ADDRESS_AT) - FLASH);
}

attachFlash(chip);

// The emulator has no ROM. This is its last step: the first page is copied to RAM, and run there.
for (let at = 0; at < PAGE_BYTES; at++) chip.writeUint8(BOOT_LOADER_COPY + at, chip.flash[at]);
chip.core.SP = BOOT_LOADER_COPY;
chip.core.LR = 0;
chip.core.PC = BOOT_LOADER_COPY;

// rp2040js leaves a handler's Thumb bit in the program counter, where a jump table would add it in.
const enter = chip.core.exceptionEntry.bind(chip.core);
chip.core.exceptionEntry = (/** @type {number} */ exception) => {
  enter(exception);
  chip.core.PC &= ~1;
};

const wire = new Wire();
const usb = new USBCDC(chip.usbCtrl);
usb.onSerialData = (/** @type {Uint8Array} */ bytes) => bytes.forEach((byte) => wire.send(byte));

// It also overlooks an endpoint that was made ready before it had read the descriptors.
const offerRead = chip.usbCtrl.onEndpointRead;
const early = new Map();
chip.usbCtrl.onEndpointRead = early.set.bind(early);
usb.onDeviceConnected = () => {
  chip.usbCtrl.onEndpointRead = offerRead;
  early.forEach((size, endpoint) => offerRead?.(endpoint, size));
};

// The computer reads the serial number before it goes on. It has to be the flash chip's ID.
const onWrite = chip.usbCtrl.onEndpointWrite;
chip.usbCtrl.onEndpointWrite = () => {
  chip.usbCtrl.onEndpointWrite = (endpoint, descriptor) => {
    const text = Buffer.from(descriptor.subarray(2)).toString("utf16le");
    if (descriptor[1] !== STRING_DESCRIPTOR || text !== UNIQUE_ID) {
      throw new Error(`the serial number is "${text}", and not the flash chip's ID ${UNIQUE_ID}`);
    }
    chip.usbCtrl.onEndpointWrite = onWrite;
    onWrite?.(endpoint, new Uint8Array());
  };
  chip.usbCtrl.sendSetupPacket(GET_SERIAL_NUMBER);
};

await wire.serve(() => {
  for (let byte; !usb.txFIFO.full && (byte = wire.take()) !== undefined; ) usb.sendSerialByte(byte);
  for (let done = 0; done < INSTRUCTIONS_AT_ONCE; done++) {
    clock.tick(chip.core.executeInstruction() * NANOSECONDS_PER_CYCLE);
  }
});
