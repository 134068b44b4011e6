// Makes and measures PNG files for the tests.

import { deflateSync } from "node:zlib";

function crc32(bytes) {
    let crc = ~0;
    for (const byte of bytes) {
        crc ^= byte;
        for (let bit = 0; bit < 8; ++bit) crc = (crc >>> 1) ^ (crc & 1 ? 0xedb88320 : 0);
    }
    return ~crc >>> 0;
}

function bigEndian(number) {
    const bytes = Buffer.alloc(4);
    bytes.writeUInt32BE(number);
    return bytes;
}

function chunk(type, data) {
    const body = Buffer.concat([Buffer.from(type), data]);
    return Buffer.concat([bigEndian(data.length), body, bigEndian(crc32(body))]);
}

/** Returns a grey PNG. `shade` gives the value of a pixel, from 0 to 255. */
export function png(width, height, shade = (x) => (x < width / 2 ? 0 : 255)) {
    const rows = Buffer.alloc((width + 1) * height);
    for (let y = 0; y < height; ++y)
        for (let x = 0; x < width; ++x) rows[y * (width + 1) + 1 + x] = shade(x, y);
    return Buffer.concat([
        Buffer.from("\x89PNG\r\n\x1a\n", "latin1"),
        chunk("IHDR", Buffer.concat([bigEndian(width), bigEndian(height), Buffer.from([8, 0, 0, 0, 0])])),
        chunk("IDAT", deflateSync(rows)),
        chunk("IEND", Buffer.alloc(0)),
    ]);
}

export function sizeOfPng(bytes) {
    return [bytes.readUInt32BE(16), bytes.readUInt32BE(20)];
}
