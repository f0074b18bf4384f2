#!lua
-- Compare and append, for any number of encounters. Lua has no rollback, so each append checks everything
-- before it writes.
--
-- KEYS holds each one's log and guard, and its caches if it writes any. ARGV[1] is one MessagePack array for all,
-- since nested ones cost Redis as much as the writes do. `_Call.add` says what each has in it.

-- The other results are a list of first acks, and a string that says what failed.
local STORED, BEHIND = 0, 1
local HEADER = 8

local values, call = cmsgpack.unpack(ARGV[1]), redis.call

-- From `ids` on, each argument is where a list starts in `values`. `past` is where the last one has ended.
local function append(key, header, ids, entries, updates, caches, past)
  local log, guard = KEYS[key], KEYS[key + 1]
  local tail, epoch, first_seq, wake_up = unpack(values, header, header + 3)
  local found = call('HMGET', guard, 'tail', 'epoch', unpack(values, ids, entries - 1))

  for i = 3, #found do
    if found[i] then
      return {unpack(found, 3)}
    end
  end
  if found[1] ~= tail or found[2] ~= epoch then
    return BEHIND
  end
  if entries == updates then
    return STORED
  end

  for i = entries, updates - 1 do
    if not call('XADD', log, 'NOMKSTREAM', string.format('%d-1', first_seq + i - entries), 'e', values[i]) then
      return 'the log is missing'
    end
  end
  call('HSET', guard, unpack(values, updates, caches - 1))
  for i = caches, past - 1, 2 do
    call('HSET', KEYS[key + 2], values[i], values[i + 1])
  end
  if wake_up then
    call('SPUBLISH', wake_up[1], wake_up[2])
  end
  return STORED
end

local results, key, header, last = {}, 1, 1, #values
while header <= last do
  local ids = header + HEADER
  local entries = ids + values[header + 4]
  local updates = entries + values[header + 5]
  local caches = updates + values[header + 6]
  local past = caches + values[header + 7]
  -- One damaged encounter must not fail the others in the same call.
  local ok, result = pcall(append, key, header, ids, entries, updates, caches, past)
  results[#results + 1] = ok and result or type(result) == 'table' and result.err or tostring(result)
  key, header = key + (past > caches and 3 or 2), past
end
return results
