// Rooms that move at a steady pace for a long time, with the server's memory read as they go.

import { PLACES, SEATS, times } from "../game.js";
import { check, join, many, nowMs, open, paced, percentile, rig, watch } from "../harness.js";

const SAMPLES = 30;

export async function run({ rooms: count, spectators, moves_per_s, seconds }) {
  const rooms = await many(count, () => open());
  const delays = [];
  for (const room of rooms) {
    room.places = times(SEATS, () => 0);
    room.crowd = await many(spectators, () => join(room.table));
    room.clients.forEach((client, seat) => {
      client.onChange = () => {
        if (!client.sentMs || client.place(seat) !== room.places[seat]) return;
        delays.push(nowMs() - client.sentMs);
        client.sentMs = 0;
      };
    });
  }

  const moves = Math.ceil(moves_per_s * seconds);
  const memory = [];
  const stop = await watch(`soak-${count}`);
  await Promise.all([
    paced(moves, moves_per_s, (index) => {
      const [room, seat] = [rooms[index % count], Math.floor(index / count) % SEATS];
      room.places[seat] = (room.places[seat] + 1) % PLACES;
      room.clients[seat].sentMs ||= nowMs();
      room.clients[seat].move(room.places[seat]);
    }),
    paced(SAMPLES + 1, SAMPLES / seconds, () => memory.push(rig("memory", false))),
  ]);
  const used = await stop();
  for (const room of rooms) await check([...room.clients, ...room.crowd], room.places);
  const figures = { own_move_p50_ms: percentile(delays, 0.5), own_move_p99_ms: percentile(delays, 0.99) };
  return { figures: { ...figures, ...used, memory: await Promise.all(memory) }, moves };
}
