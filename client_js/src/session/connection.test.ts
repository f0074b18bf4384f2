import { decode, encode } from "@msgpack/msgpack";
import { afterEach, beforeEach, expect, test, vi } from "vitest";
import { type Data, Kind } from "../protocol/messages";
import { Connection } from "./connection";

let sockets: Socket[] = [];
const latest = () => sockets.at(-1) as Socket;

class Socket {
  sent: Data[] = [];
  onopen?: () => void;
  onclose?: () => void;
  onmessage?: (event: { data: Uint8Array }) => void;
  constructor() {
    sockets.push(this);
  }
  send(bytes: Uint8Array) {
    this.sent.push(decode(bytes) as Data);
  }
  close() {}
  says(...message: unknown[]) {
    this.onmessage?.({ data: encode(message) });
  }
  welcomes(token: string | null = null) {
    this.onopen?.();
    this.says(Kind.welcome, { token });
  }
}

const connect = () =>
  new Connection(
    "http://table/",
    { token: "invitation", name: "Ann" },
    { message() {}, lost() {}, reached() {} },
  );

beforeEach(() => {
  sockets = [];
  vi.useFakeTimers();
  vi.stubGlobal("WebSocket", Socket);
  vi.stubGlobal("fetch", async () => ({ status: 200 }));
  vi.stubGlobal("document", new EventTarget());
  vi.stubGlobal("addEventListener", () => {});
});
afterEach(() => vi.useRealTimers());

test("a command without an answer is sent again under its id, after a hello with the personal token", async () => {
  const connection = connect();
  latest().welcomes("personal");
  const answered = connection.request("one", { type: "command" });
  const lost = connection.request("two", { type: "command" });
  latest().says(Kind.ack, "one", 7);
  latest().onclose?.();
  await vi.advanceTimersByTimeAsync(1);
  latest().welcomes();
  expect(latest().sent).toEqual([
    { type: "hello", token: "personal" },
    { type: "command", id: "two" },
  ]);
  latest().says(Kind.ack, "two", 8, ["x"]);
  expect([await answered, await lost]).toEqual([
    { seq: 7, ids: [] },
    { seq: 8, ids: ["x"] },
  ]);
});

test("a quiet link is kept while it answers probes, and replaced when it does not", async () => {
  connect();
  latest().welcomes();
  await vi.advanceTimersByTimeAsync(11_000);
  expect(latest().sent.at(-1)).toMatchObject({ query: { type: "sync" } });
  latest().says(Kind.rejected, "probe", "unavailable", "Storage is away.");
  await vi.advanceTimersByTimeAsync(11_000);
  expect(sockets).toHaveLength(1);
  await vi.advanceTimersByTimeAsync(5_000);
  expect(sockets).toHaveLength(2);
});

test("a revoked link is not tried again, and what waited is refused", async () => {
  const connection = connect();
  latest().welcomes();
  const waiting = connection.request("one", { type: "command" });
  latest().says(Kind.bye, "forbidden", "This link no longer works.");
  await expect(waiting).rejects.toMatchObject({ code: "forbidden" });
  await vi.advanceTimersByTimeAsync(60_000);
  expect(sockets).toHaveLength(1);
});

test("half an emoji is not sent as invalid text", () => {
  const connection = connect();
  latest().welcomes();
  connection.sendIfOpen({ text: "🐉🐉".slice(0, 3) });
  expect(latest().sent.at(-1)).toEqual({ text: "🐉\uFFFD" });
});

test("a message that is too large is refused, and the rest go on", async () => {
  const connection = connect();
  latest().welcomes();
  void connection.request("small", { text: "a" });
  const large = connection.request("large", { text: "a".repeat(1000) });
  latest().says(Kind.bye, "too_large", "That is too large.");
  await expect(large).rejects.toMatchObject({ code: "too_large" });
  await vi.advanceTimersByTimeAsync(1);
  latest().welcomes();
  expect(latest().sent.slice(1)).toEqual([{ id: "small", text: "a" }]);
});

test("no socket is tried while the server, or a proxy in its place, does not answer over HTTP", async () => {
  connect();
  latest().welcomes();
  vi.stubGlobal("fetch", () => Promise.reject(new TypeError()));
  latest().onclose?.();
  await vi.advanceTimersByTimeAsync(30_000);
  vi.stubGlobal("fetch", async () => ({ status: 502 }));
  await vi.advanceTimersByTimeAsync(30_000);
  expect(sockets).toHaveLength(1);
  vi.stubGlobal("fetch", async () => ({ status: 200 }));
  await vi.advanceTimersByTimeAsync(4_000);
  expect(sockets).toHaveLength(2);
});
