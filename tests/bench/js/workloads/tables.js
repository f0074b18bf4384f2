// Closed loop: a seat moves again once all six clients of its room show its last move.

import { setTimeout as sleep } from "node:timers/promises";
import { PLACES, SEATS, times } from "../game.js";
import { check, inTurns, join, many, nowMs, open } from "../harness.js";
import { traffic } from "../socket.js";

const EVERYONE = 2 ** SEATS - 1;
// The one sender is a player, whose rights have to be checked.
const SENDERS = { one: [1], six: times(SEATS, Number) };
// For the rooms, which all start at once, to fall out of step, and for TCP to delay its acks again.
const SETTLE_MS = 500;

export async function run({ rooms: count, senders: modes, warm_s, seconds, turns }) {
  const rooms = await many(count, () => open());
  let [senders, sent, done] = [[], 0, 0];

  function send(room, seat) {
    room.places[seat] = (room.places[seat] + 1) % PLACES;
    room.shown[seat] = 0;
    room.clients[seat].move(room.places[seat]);
    sent++;
  }

  for (const room of rooms) {
    room.places = times(SEATS, () => 0);
    // For each seat, a bit for each client that shows its last move.
    room.shown = times(SEATS, () => EVERYONE);
    room.clients.forEach((client, index) => {
      const bit = 1 << index;
      client.onChange = () => {
        for (const seat of senders) {
          if (room.shown[seat] & bit || client.place(seat) !== room.places[seat]) continue;
          room.shown[seat] |= bit;
          if (room.shown[seat] === EVERYONE) {
            done++;
            send(room, seat);
          }
        }
      };
    });
  }

  async function load(mode, during) {
    senders = SENDERS[mode];
    for (const room of rooms) for (const seat of senders) send(room, seat);
    await during();
    senders = [];
    for (const room of rooms) await check(room.clients, room.places);
  }

  const figures = {};
  for (const mode of modes) {
    await load(mode, () => sleep(warm_s * 1000));
    let [commands, bytes, countedMs] = [0, 0, 0];
    const used = await inTurns(`tables-${mode}`, (timed) =>
      load(mode, async () => {
        await sleep(SETTLE_MS);
        await timed(async () => {
          const [doneBefore, bytesBefore, startMs] = [done, traffic.bytes, nowMs()];
          await sleep((seconds * 1000) / turns);
          commands += done - doneBefore;
          bytes += traffic.bytes - bytesBefore;
          countedMs += nowMs() - startMs;
        });
      }),
    );
    const perSecond = (commands / countedMs) * 1000;
    figures[mode] = {
      commands_per_s: perSecond,
      cpu_us_per_command: ((used.server_cpu + used.redis_cpu) / perSecond) * 1e6,
      bytes_per_move: bytes / commands / SEATS,
      ...used,
    };
  }
  await check([await join(rooms[0].table)], rooms[0].places);
  return { figures, moves: sent };
}
