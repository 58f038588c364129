// Prints a grid, as names between commas. usage: node generate.mjs WASM BAKED OPTIONS SEED
import { readFileSync } from "node:fs";

const [library, path, options, seed] = process.argv.slice(2);
const noFiles = () => 8; // EBADF. The C library imports these three, but wfckit uses no files.
const imports = { wasi_snapshot_preview1: { fd_close: noFiles, fd_seek: noFiles, fd_write: noFiles } };
const wfc = (await WebAssembly.instantiate(readFileSync(library), imports)).instance.exports;
wfc._initialize();

// Any call may grow the memory, which ends all earlier views of it.
const bytesAt = (at) => new Uint8Array(wfc.memory.buffer, at);
const textAt = (at) => new TextDecoder().decode(bytesAt(at).subarray(0, bytesAt(at).indexOf(0)));
const reserve = (size) => wfc.malloc(size) >>> 0 || fail("out of memory");
const copyIn = (bytes, at = reserve(bytes.length)) => (bytesAt(at).set(bytes), at);
const fail = (message) => { throw new Error(message); };

const baked = readFileSync(path), error = reserve(1024);
const generator = wfc.wfc_open(copyIn(baked), baked.length, copyIn(new TextEncoder().encode(options + "\0")), error, 1024);
if (!generator) fail(textAt(error));
const width = wfc.wfc_size(generator, 0), count = width * wfc.wfc_size(generator, 1) * wfc.wfc_size(generator, 2);
const output = reserve(2 * count);
if (wfc.wfc_generate(generator, BigInt(seed), output, count) !== 0) fail(textAt(wfc.wfc_message(generator) >>> 0));

const tiles = new Uint16Array(wfc.memory.buffer, output, count), names = [];
const nameOf = (tile) => (names[tile] ??= textAt(wfc.wfc_tile_name(generator, tile) >>> 0));
for (let at = 0; at < count; at += width) console.log(Array.from(tiles.subarray(at, at + width), nameOf).join(","));
wfc.wfc_close(generator);
