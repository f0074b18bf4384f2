#!lua
-- Compare and append, for any number of encounters. KEYS holds the log, guard and caches of each;
-- ARGV[1] holds their appends, as MessagePack, in the order of the fields of `Append`.
-- Lua has no rollback, so each append checks everything before it writes.

-- The other results are a list of first acks, and a string that says what failed.
local STORED, BEHIND = 0, 1

local function append(log, guard, caches, request)
  local tail, epoch, ids, first_seq, entries, updates, cache_writes, channel, wake_up = unpack(request)
  local found = redis.call('HMGET', guard, 'tail', 'epoch', unpack(ids))

  for i = 3, #found do
    if found[i] then
      return {unpack(found, 3)}
    end
  end
  if found[1] ~= tail or found[2] ~= epoch then
    return BEHIND
  end
  if #entries == 0 then
    return STORED
  end

  for i, entry in ipairs(entries) do
    if not redis.call('XADD', log, 'NOMKSTREAM', string.format('%d-1', first_seq + i - 1), 'e', entry) then
      return 'the log is missing'
    end
  end
  redis.call('HSET', guard, unpack(updates))
  for name, value in pairs(cache_writes) do
    redis.call('HSET', caches, name, value)
  end
  if channel ~= '' then
    redis.call('SPUBLISH', channel, wake_up)
  end
  return STORED
end

local results = {}
for i, request in ipairs(cmsgpack.unpack(ARGV[1])) do
  -- One damaged encounter must not fail the others in the same call.
  local ok, result = pcall(append, KEYS[3 * i - 2], KEYS[3 * i - 1], KEYS[3 * i], request)
  results[i] = ok and result or type(result) == 'table' and result.err or tostring(result)
end
return results
