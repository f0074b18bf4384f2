/** What people show each other without changing the fight: drags, rulers, pings and "look here". */
import { effect, signal } from "@preact/signals";
import { MAX_ZOOM, MIN_ZOOM } from "../../geometry/camera";
import { clamp, type Point, pairOf, pointOf } from "../../geometry/plane";
import { isGm, isSeated, live, onSignal, type Signal, seats, sendSignal, status } from "../../session";
import { toast } from "../../ui";
import { flyTo, keepFraming } from "./framing";
import { camera, ruler } from "./state";

const SEND_EVERY_MS = 50;
/** Whoever loses their connection never says that they have let go. */
const EXPIRY_MS = 10_000;
/**
 * Others see a GM's ruler only where it rests. The server empties one that touches a secret, and a ruler that
 * vanished in the middle of a sweep would show them where.
 */
const RULER_REST_MS = 300;
const RULER_REPEAT_MS = 10_000;
/** A ruler is sent again for as long as it lies, but a tab in the background gets only one timer a minute. */
const RULER_EXPIRY_MS = 150_000;
export const PING_MS = 2200;

/** Entries that go away by themselves unless they are set again. */
class ExpiringMap<T> {
  readonly entries = signal<ReadonlyMap<string, T>>(new Map());
  private readonly timers = new Map<string, number>();

  constructor(private readonly lifeMs: number) {}

  set(key: string, value: T | null): void {
    clearTimeout(this.timers.get(key));
    this.timers.delete(key);
    const next = new Map(this.entries.peek());
    if (value === null) {
      next.delete(key);
    } else {
      next.set(key, value);
      this.timers.set(key, window.setTimeout(this.set.bind(this, key, null), this.lifeMs));
    }
    this.entries.value = next;
  }
}

/** By combatant. A drag is over once the token is no longer where it was picked up `from`. */
export const drags = new ExpiringMap<{ at: Point; from: string; by: string }>(EXPIRY_MS);
export const rulers = new ExpiringMap<{ points: Point[]; by: string }>(RULER_EXPIRY_MS);
export const pings = new ExpiringMap<{ at: Point; by: string; began: number }>(PING_MS);

let waiting: Signal | null = null;
let throttled = false;

/** Sends the latest of a stream of signals at a steady pace. */
export function sendThrottled(signal: Signal | null): void {
  waiting = throttled ? signal : null;
  if (throttled || !signal || !isSeated.peek()) return;
  sendSignal(signal);
  throttled = true;
  setTimeout(() => {
    throttled = false;
    sendThrottled(waiting);
  }, SEND_EVERY_MS);
}

export function ping(at: Point): void {
  if (!isSeated.value) return;
  pings.set("", { at, by: "", began: performance.now() });
  sendSignal({ type: "ping", at: pairOf(at) });
}

export function lookHere(): void {
  sendSignal({ type: "look", at: pairOf(camera.value), zoom: camera.value.zoom });
  toast("Everyone now sees what you see.");
}

export function listenToOthers(): (() => void)[] {
  let measured = false;
  let online: string[] = [];
  return [
    effect(() => {
      const points = ruler.value.map(pairOf);
      const show = () => sendThrottled({ type: "ruler", points });
      const waits = points.length > 0 && isGm.peek();
      if (!waits && (measured || points.length > 0)) show();
      measured = points.length > 0;
      const resting = waits ? setTimeout(show, RULER_REST_MS) : undefined;
      const repeating = measured ? setInterval(show, RULER_REPEAT_MS) : undefined;
      return () => {
        clearTimeout(resting);
        clearInterval(repeating);
      };
    }),
    status.subscribe((now) => {
      for (const seat of online) if (!now.online.includes(seat)) rulers.set(seat, null);
      online = now.online;
    }),
    onSignal((signal, seat) => {
      const by = seats.value[seat]?.name ?? "GM";
      if (signal.type === "drag") {
        const from = String(live.value.combatants[signal.combatant]?.at);
        drags.set(signal.combatant, signal.at && { at: pointOf(signal.at), from, by });
      } else if (signal.type === "ruler") {
        rulers.set(seat, signal.points.length > 0 ? { points: signal.points.map(pointOf), by } : null);
      } else if (signal.type === "ping" || signal.type === "look") {
        const at = pointOf(signal.at);
        pings.set(seat, { at, by, began: performance.now() });
        if (signal.type !== "look") return;
        keepFraming();
        flyTo({ ...at, zoom: clamp(signal.zoom, MIN_ZOOM, MAX_ZOOM) });
      }
    }),
  ];
}
