// The WebSocket of every contender's client. It reads into one buffer and skips Node's streams,
// because with `ws` or Node's own class the generator needs more CPU than the servers that it loads.

import { connect } from "node:net";
import { Sender } from "ws";
import { nowMs } from "./clock.js";

const TEXT = 1;
const BINARY = 2;
const CLOSE = 8;
const PING = 9;
const PONG = 10;
const buffer = Buffer.allocUnsafe(1 << 18);

// `arrivedMs` is when the bytes that are being decoded came in, if they were held.
export const traffic = { bytes: 0, arrivedMs: null };

let held = null;

/**
 * From now on, what comes in is only kept, with its time, until `decode` is called.
 * Thousands of browsers decode side by side, whereas here each would wait for all before it.
 */
export function hold() {
  held = { bytes: Buffer.alloc(1 << 26), end: 0, reads: 0, sockets: [], ends: [], times: [] };
  return {
    quietMs: () => nowMs() - (held.times[held.reads - 1] ?? 0),
    decode() {
      const { bytes, reads, sockets, ends, times } = held;
      for (let read = 0; read < reads; read++) {
        traffic.arrivedMs = times[read];
        sockets[read].read(bytes.subarray(ends[read - 1] ?? 0, ends[read]));
      }
      held.end = held.reads = 0;
    },
  };
}

function keep(socket, size) {
  const { bytes, reads } = held;
  if (held.end + size > bytes.length) throw new Error("Too much came in to hold.");
  // For a few dozen bytes, a loop is much quicker than `copy`.
  for (let at = 0; at < size; at++) bytes[held.end + at] = buffer[at];
  held.sockets[reads] = socket;
  held.ends[reads] = held.end += size;
  held.times[reads] = nowMs();
  held.reads++;
}

export class Socket {
  static OPEN = 1;
  readyState = 0;
  #tcp;
  #rest = null;

  constructor(url) {
    const { hostname, port, host, pathname, search } = new URL(url);
    const onread = {
      buffer,
      callback: (size) => (held ? keep(this, size) : this.read(buffer.subarray(0, size))),
    };
    this.#tcp = connect({ host: hostname, port, noDelay: true, onread });
    this.#tcp.on("close", () => {
      if (this.readyState !== 3) throw new Error("The server closed a connection.");
    });
    this.#tcp.write(
      `GET ${pathname}${search} HTTP/1.1\r\nHost: ${host}\r\nConnection: Upgrade\r\nUpgrade: websocket\r\n` +
        "Sec-WebSocket-Version: 13\r\nSec-WebSocket-Key: AAAAAAAAAAAAAAAAAAAAAA==\r\n\r\n",
    );
  }

  send(data, opcode = typeof data === "string" ? TEXT : BINARY) {
    this.#tcp.write(Buffer.concat(Sender.frame(Buffer.from(data), { fin: true, mask: true, opcode })));
  }

  close() {
    this.send(Buffer.from([0x03, 0xe8]), CLOSE);
    this.readyState = 3;
    this.#tcp.end();
  }

  read(chunk) {
    traffic.bytes += chunk.length;
    const data = this.#rest ? Buffer.concat([this.#rest, chunk]) : chunk;
    let at = this.readyState === 0 ? this.#handshake(data) : 0;
    while (this.readyState === 1 && at + 2 <= data.length) {
      const short = data[at + 1];
      const start = at + (short < 126 ? 2 : short === 126 ? 4 : 10);
      if (start > data.length) break;
      const size =
        short < 126 ? short : short === 126 ? data.readUInt16BE(at + 2) : data.readUInt32BE(at + 6);
      if (start + size > data.length) break;
      this.#frame(data[at], data.subarray(start, start + size));
      at = start + size;
    }
    this.#rest = at < data.length ? Buffer.from(data.subarray(at)) : null;
  }

  #handshake(data) {
    const end = data.indexOf("\r\n\r\n");
    if (end < 0) return 0;
    if (data.toString("latin1", 9, 12) !== "101") throw new Error(`No websocket: ${data}`);
    this.readyState = 1;
    this.onopen?.({});
    return end + 4;
  }

  #frame(first, payload) {
    const opcode = first ^ 0x80;
    if (opcode === BINARY) this.onmessage({ data: payload });
    else if (opcode === TEXT) this.onmessage({ data: payload.toString() });
    else if (opcode === PING) this.send(payload, PONG);
    else throw new Error(`The server sent a frame of type ${opcode}: ${payload.subarray(2)}`);
  }
}

// The peers' client libraries look here as they load.
globalThis.WebSocket = Socket;
