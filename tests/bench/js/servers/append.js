// What Fraylog asks of Redis for each command, done the same way: the appends of all rooms go in one
// script, which looks for the command's id, compares the tail and adds to a stream.

import { Redis } from "ioredis";
import { Packr } from "msgpackr";

const SCRIPT = `
for i, request in ipairs(cmsgpack.unpack(ARGV[1])) do
  local log, guard = KEYS[2 * i - 1], KEYS[2 * i]
  local tail, ids, entries = unpack(request)
  local found = redis.call('HMGET', guard, 'tail', unpack(ids))
  if tonumber(found[1] or 0) ~= tail then return redis.error_reply('behind') end
  local updates = {'tail', tail + #ids}
  for n, id in ipairs(ids) do
    if found[n + 1] then return redis.error_reply('sent twice') end
    redis.call('XADD', log, string.format('%d-1', tail + n), 'e', entries[n])
    updates[2 * n + 1], updates[2 * n + 2] = id, tail + n
  end
  redis.call('HSET', guard, unpack(updates))
end`;

/** Gives a function that stores a room's command, and calls back once Redis has it. */
export function appender(path) {
  const redis = new Redis({ path, scripts: { appendAll: { lua: SCRIPT } } });
  const packr = new Packr({ useRecords: false });
  let waiting = new Map();
  let busy = false;

  async function flush() {
    const batch = [...waiting];
    waiting = new Map();
    const keys = batch.flatMap(([room]) => [`${room.roomId}:log`, `${room.roomId}:guard`]);
    const requests = batch.map(([room, { ids, entries }]) => [room.tail, ids, entries]);
    await redis.appendAll(keys.length, keys, packr.pack(requests));
    for (const [room, { callbacks }] of batch) {
      room.tail += callbacks.length;
      for (const stored of callbacks) stored();
    }
    busy = waiting.size > 0;
    if (busy) setImmediate(flush);
  }

  return (room, id, command, stored) => {
    if (!waiting.has(room)) waiting.set(room, { ids: [], entries: [], callbacks: [] });
    const { ids, entries, callbacks } = waiting.get(room);
    ids.push(id);
    entries.push(JSON.stringify([Date.now(), id, command]));
    callbacks.push(stored);
    if (!busy) setImmediate(flush);
    busy = true;
  };
}
