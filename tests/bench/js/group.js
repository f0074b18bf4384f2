// A GM, four players and a spectator in a dungeon, who send all that the page would send for them.

import { setTimeout as sleep } from "node:timers/promises";
import { times } from "./game.js";
import { join, nowMs, open } from "./harness.js";

const PLAYERS = 4;
const MONSTERS = 16;
// A drag reports its place this often, for this many times.
const DRAG_MS = 50;
const DRAG_STEPS = 14;
const STRIDE = 4;

/** Mulberry32, so that each run plays the same. */
function seeded(seed) {
  return (below) => {
    seed = (seed + 0x6d2b79f5) | 0;
    let mixed = Math.imul(seed ^ (seed >>> 15), 1 | seed);
    mixed = (mixed + Math.imul(mixed ^ (mixed >>> 7), 61 | mixed)) ^ mixed;
    return Math.floor((((mixed ^ (mixed >>> 14)) >>> 0) / 2 ** 32) * below);
  };
}

export class Group {
  /** `note(kind, ms)` is told of each wait, and `note("refused")` of each refusal. */
  static async gather(board, seed, note) {
    const random = seeded(seed);
    const [x, y] = [board.columns / 2, board.rows / 2].map(Math.floor);
    const monster = (index) => ({
      name: `Ghoul ${index}`,
      side: "ghouls",
      at: index ? [random(board.columns), random(board.rows)] : [x, y + 2],
    });
    const hero = (index) => ({ name: `Hero ${index}`, side: "party", at: [x + (index % 2), y], torch: 6 });
    const [first, ...others] = times(MONSTERS, monster);
    const arrivals = [first, ...times(PLAYERS, hero), ...others];
    const { table, clients } = await open(
      board,
      arrivals.map((each) => ({ type: "add_combatant", ...each })),
      1 + PLAYERS,
    );
    return new Group(table, clients, await join(table), random, note);
  }

  constructor(table, seats, spectator, random, note) {
    Object.assign(this, { table, seats, spectator, random, note, gm: seats[0] });
    for (const client of seats) client.onRefusal = () => void note("refused");
  }

  /** Plays without pauses, drags or questions, to give the log a past. */
  async hurry(beats) {
    this.isHurried = true;
    for (let beat = 0; beat < beats; beat++) await this.#beat();
    this.isHurried = false;
  }

  /** Someone does something every `pauseMs`, on average, until `stop`. */
  async play(pauseMs) {
    for (const client of [...this.seats, this.spectator]) this.#follow(client);
    this.isOver = false;
    await sleep(this.random(pauseMs));
    while (!this.isOver) await Promise.all([this.#beat(), sleep(this.random(2 * pauseMs))]);
  }

  stop() {
    this.isOver = true;
  }

  get #view() {
    return this.gm.welcome.view;
  }

  #beat() {
    const [chance, seat] = [this.random(100), 1 + this.random(PLAYERS)];
    const [client, hero] = [this.seats[seat], this.table.ids[seat]];
    const may = (type) => client.welcome.view.combatants[hero].may.includes(type);
    if (chance < 35 && may("move")) return this.#drag(client, hero);
    if (chance < 45) return this.#drag(this.gm, this.#pick(this.table.ids.slice(1 + PLAYERS)));
    if (chance < 55) return this.#useDoor(hero);
    if (chance < 65) return this.#send(client, { type: "say", text: "Is that one still moving?" });
    if (chance < 67) return this.#send(this.gm, { type: "undo", confirm: true });
    return chance < 85 && may("declare") ? this.#declare(client, hero) : this.#goOn();
  }

  async #drag(client, combatant) {
    const from = this.#view.combatants[combatant].at;
    const { columns, rows } = this.#view.board;
    const goal = [columns, rows].map((size, axis) =>
      Math.min(Math.max(from[axis] + this.random(2 * STRIDE + 1) - STRIDE, 0), size - 1),
    );
    let [asked, to] = [from, from];
    for (let step = this.isHurried ? DRAG_STEPS : 1; step <= DRAG_STEPS; step++) {
      const at = from.map((start, axis) => start + ((goal[axis] - start) * step) / DRAG_STEPS);
      const pause = this.isHurried || sleep(DRAG_MS);
      if (!this.isHurried) client.signal({ type: "drag", combatant, at });
      if (String(at.map(Math.round)) !== String(asked)) {
        asked = at.map(Math.round);
        if ((await this.#ask(client, { type: "way", combatant, to: asked }))?.way) to = asked;
      }
      await pause;
    }
    if (to !== from) await this.#send(client, { type: "move", combatant, to });
    client.signal({ type: "drag", combatant, at: null });
  }

  /** The GM opens the nearest door that is shut, or now and then shuts one. */
  #useDoor(hero) {
    const [[x, y], open] = [this.#view.combatants[hero].at, this.random(4) > 0];
    const distance = ([, { ends }]) => Math.hypot(ends[0][0] - x, ends[0][1] - y);
    const [door] = Object.entries(this.#view.board.doors)
      .filter(([, each]) => each.open !== open)
      .sort((a, b) => distance(a) - distance(b));
    return door && this.#send(this.gm, { type: "set_door", door: door[0], open });
  }

  async #declare(client, combatant) {
    const foes = Object.entries(client.welcome.view.combatants).filter(([, each]) => each.side !== "party");
    const aim = await this.#ask(client, { type: "aim", combatant, target: this.#pick(foes)?.[0] });
    if (!aim?.feat) return;
    if (!this.isHurried) await this.#ask(client, { type: "odds", combatant, feat: aim.feat });
    await this.#send(client, { type: "declare", combatant, feat: aim.feat });
  }

  /** The GM's large button. The fallen get up again, so that the fight never ends. */
  #goOn() {
    const fallen = Object.keys(this.#view.combatants).find((id) => this.#view.combatants[id].out);
    if (fallen) return this.#send(this.gm, { type: "set_wounds", combatant: fallen, wounds: [] });
    const { commands } = this.#view.next;
    const type = commands.find((each) => each !== "end");
    return this.#send(this.gm, type === "choose" ? { type: "resolve", all: true } : { type });
  }

  /** A seat asks what its undo would do whenever the head moves, and all ask for the timeline as it grows. */
  #follow(client) {
    let [latest, read, isReading] = [0, 0, false];
    client.onChange = async (head, cards = []) => {
      if (cards.some(({ kind }) => kind === "round" || kind === "fall"))
        this.#ask(client, { type: "timeline" });
      latest = head;
      if (isReading || client === this.spectator) return;
      for (isReading = true; read !== latest; await this.#ask(client, { type: "steps" })) read = latest;
      isReading = false;
    };
  }

  #pick(items) {
    return items[this.random(items.length)];
  }

  async #send(client, command) {
    const startMs = nowMs();
    await client.request(command);
    this.note("command", nowMs() - startMs);
  }

  async #ask(client, query) {
    const startMs = nowMs();
    const answer = await client.ask(query);
    this.note("query", nowMs() - startMs);
    return answer;
  }
}
