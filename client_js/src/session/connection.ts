/** One socket to the server that comes back by itself, and resends whatever has no answer. */
import { decode, encode } from "@msgpack/msgpack";
import { type Data, Kind, Rejected, type ServerMessage } from "../protocol/messages";
import type { Hello as HelloMessage } from "../protocol/types.gen";

const QUIET_MS = 10_000;
const PROBE_MS = 5_000;
const OPEN_MS = 15_000;
const RETRY_MS = [0, 250, 500, 1000, 2000, 3000];
const TEMPORARY_REFUSALS = ["unavailable", "rate_limited", "too_large"];

type Hello = Omit<HelloMessage, "type">;

interface Pending {
  bytes: Uint8Array<ArrayBuffer>;
  resolve(value: unknown): void;
  reject(error: Rejected): void;
  onProgress?: ((soFar: unknown) => void) | undefined;
}

export interface Listener {
  message(message: ServerMessage): void;
  /** The connection is down, and will be tried again. */
  lost(): void;
  /** The server answers again, with this HTML for the page. */
  reached(html: string): void;
}

/** `crypto.randomUUID` is missing on plain http. */
export function newId(): string {
  return btoa(String.fromCharCode(...crypto.getRandomValues(new Uint8Array(12))));
}

function pack(message: Data): Uint8Array<ArrayBuffer> {
  return new Uint8Array(encode(wellFormed(message), { ignoreUndefined: true }));
}

/** Half an emoji, as a length limit can leave, would be encoded as invalid UTF-8. */
function wellFormed(value: unknown): unknown {
  if (typeof value === "string") return value.replace(/\p{Surrogate}/gu, "\uFFFD");
  if (Array.isArray(value)) return value.map(wellFormed);
  if (typeof value !== "object" || value === null) return value;
  return Object.fromEntries(Object.entries(value).map(([key, part]) => [key, wellFormed(part)]));
}

export class Connection {
  private socket: WebSocket | null = null;
  private state: "down" | "opening" | "lobby" | "welcomed" | "closed" = "down";
  private failures = 0;
  private timer: ReturnType<typeof setTimeout> | undefined;
  private probing = false;
  private reaching: AbortController | undefined;
  private readonly pending = new Map<string, Pending>();
  private readonly pageListeners = new AbortController();

  constructor(
    /** The page's own address, under which the socket lies. */
    private readonly base: string,
    private hello: Hello,
    private readonly listener: Listener,
  ) {
    // A sleeping phone loses its socket without a close event.
    const options = { signal: this.pageListeners.signal };
    document.addEventListener("visibilitychange", () => document.hidden || this.probe(), options);
    for (const event of ["pageshow", "online", "offline"])
      addEventListener(event, () => this.probe(), options);
    this.open();
  }

  /** Says hello anew, as after the lobby. */
  sendHello(hello: Hello): void {
    this.hello = hello;
    if (this.state === "lobby") this.socket?.send(pack({ type: "hello", ...hello }));
    else this.open();
  }

  /** Resolves with the ack or the answer, however many reconnects that takes. Rejects with `Rejected`. */
  request(id: string, message: Data, onProgress?: (soFar: unknown) => void): Promise<unknown> {
    return new Promise((resolve, reject) => {
      if (this.state === "closed") return reject(new Rejected("cancelled", "You have left this table."));
      const bytes = pack({ ...message, id });
      this.pending.set(id, { bytes, resolve, reject, onProgress });
      if (this.state !== "welcomed") return;
      this.socket?.send(bytes);
      // Someone now waits for an answer, so a dead socket should be found sooner.
      if (!this.probing) this.setTimer(PROBE_MS / 2, () => this.probe());
    });
  }

  /** Sends a message that is worthless later, or drops it. */
  sendIfOpen(message: Data): void {
    if (this.state === "welcomed") this.socket?.send(pack(message));
  }

  /** Gives up on a request, so that it is not sent again. */
  abandon(id: string, reason: Rejected): void {
    this.take(id)?.reject(reason);
  }

  close(reason = new Rejected("cancelled", "You have left this table.")): void {
    this.dropSocket();
    this.state = "closed";
    this.pageListeners.abort();
    for (const id of [...this.pending.keys()]) this.abandon(id, reason);
  }

  private open(): void {
    this.dropSocket();
    const socket = new WebSocket(`${this.base.replace(/^http/, "ws")}ws`);
    this.socket = socket;
    this.state = "opening";
    socket.binaryType = "arraybuffer";
    socket.onopen = () => socket.send(pack({ type: "hello", ...this.hello }));
    socket.onmessage = (event) => this.receive(decode(event.data) as ServerMessage);
    socket.onclose = () => this.retry();
    this.setTimer(OPEN_MS, () => this.retry());
  }

  /** Firefox delays a socket by up to a minute after others have failed, so one is opened only once HTTP answers. */
  private reconnect(): void {
    this.dropSocket();
    this.state = "opening";
    this.reaching = new AbortController();
    const { signal } = this.reaching;
    this.setTimer(OPEN_MS, () => this.retry());
    fetch(this.base, { cache: "no-store", signal })
      .then(async (response) => {
        if (response.ok) this.listener.reached(await response.text());
        // A proxy answers for a server that is down, with a status from 500 up.
        return response.status < 500;
      })
      .catch(() => false)
      .then((isUp) => signal.aborted || (isUp ? this.open() : this.retry()));
  }

  private dropSocket(): void {
    clearTimeout(this.timer);
    this.reaching?.abort();
    this.probing = false;
    if (!this.socket) return;
    this.socket.onopen = this.socket.onmessage = this.socket.onclose = null;
    this.socket.close();
    this.socket = null;
  }

  private retry(): void {
    this.dropSocket();
    this.state = "down";
    const wait = RETRY_MS[Math.min(this.failures++, RETRY_MS.length - 1)] ?? 0;
    // The spread keeps a crowd of spectators from coming back at the same instant.
    this.setTimer(wait * (0.75 + Math.random() / 2), () => this.reconnect());
    this.listener.lost();
  }

  private probe(): void {
    if (this.state === "down") this.reconnect();
    if (this.state !== "welcomed" || this.probing) return;
    this.probing = true;
    this.sendIfOpen({ type: "ask", id: "probe", query: { type: "sync" } });
    this.setTimer(PROBE_MS, () => this.retry());
  }

  private setTimer(ms: number, action: () => void): void {
    clearTimeout(this.timer);
    this.timer = setTimeout(action, ms);
  }

  private take(id: string): Pending | undefined {
    const pending = this.pending.get(id);
    this.pending.delete(id);
    return pending;
  }

  /** The server hangs up on a message that is too large without reading its id. */
  private abandonLargest(reason: Rejected): void {
    const [largest] = [...this.pending].sort(([, a], [, b]) => b.bytes.length - a.bytes.length);
    if (largest) this.abandon(largest[0], reason);
  }

  private receive(message: ServerMessage): void {
    this.probing = false;
    this.setTimer(QUIET_MS, () => this.probe());
    switch (message[0]) {
      case Kind.welcome:
        this.onWelcome(message[1].token);
        break;
      case Kind.lobby:
        this.state = "lobby";
        break;
      case Kind.ack:
        this.take(message[1])?.resolve({ seq: message[2], ids: message[3] ?? [] });
        break;
      case Kind.answer:
        this.take(message[1])?.resolve(message[2]);
        break;
      case Kind.rejected:
        this.abandon(message[1], new Rejected(message[2], message[3]));
        break;
      case Kind.progress:
        this.pending.get(message[1])?.onProgress?.(message[3]);
        break;
      case Kind.bye:
        if (message[1] === "too_large") this.abandonLargest(new Rejected(message[1], message[2]));
        if (TEMPORARY_REFUSALS.includes(message[1])) {
          this.retry();
          return;
        }
        this.close(new Rejected(message[1], message[2]));
    }
    this.listener.message(message);
  }

  private onWelcome(token: string | null): void {
    if (token) this.hello = this.hello.view_as ? this.hello : { token };
    this.failures = 0;
    if (this.state === "welcomed") return;
    this.state = "welcomed";
    for (const { bytes } of this.pending.values()) this.socket?.send(bytes);
  }
}
