-- Compare and append, for any number of encounters. Lua has no rollback, so each append checks everything
-- before it writes.
--
-- KEYS holds each one's log and guard, and its caches if it writes any. ARGV[1] is one flat MessagePack array
-- for all, since nested ones cost Redis as much as the writes do. `_Call` says what is in it.

-- The other results are a list that says why nothing was stored, and a string that says what failed.
local STORED, BEHIND = 0, 1
local HEADER, PER_COMMAND = 12, 5

local values, call = cmsgpack.unpack(ARGV[1]), redis.call
local pack, read, floor, frexp, unpack, tonumber = struct.pack, struct.unpack, math.floor, math.frexp, unpack, tonumber
local ENCOUNTER_CAP, PLAYERS_CAP, SEAT_CAP = unpack(values, 1, 3)

-- The guard remembers every accepted command as a record of 12 bytes: a hash of its seat and id, and its seq.
-- A field for each would take 90 bytes, so records share fields, called buckets. There is one bucket for every
-- 16 entries of the log, and each new bucket takes over half of an older one. This is linear hashing.
local RECORD_BYTES, ENTRIES_PER_BUCKET = 12, 16

local function count_buckets(entries)
  return 1 + floor(entries / ENTRIES_PER_BUCKET)
end

local function power_of_two_up_to(number)
  local _, exponent = frexp(number)
  return 2 ^ (exponent - 1)
end

local function bucket_name(bucket)
  return pack('<c1I4', '#', bucket)
end

local function bucket_of(record, buckets)
  local power = power_of_two_up_to(buckets)
  local bucket = read('<I4', record) % (2 * power)
  return bucket < buckets and bucket or bucket - power
end

local function add_bucket(guard, new)
  local old = bucket_name(new - power_of_two_up_to(new))
  local records = call('HGET', guard, old)
  if records then
    local staying, moving = {}, {}
    for start = 1, #records, RECORD_BYTES do
      local record = records:sub(start, start + RECORD_BYTES - 1)
      table.insert(bucket_of(record, new + 1) == new and moving or staying, record)
    end
    call('HSET', guard, old, table.concat(staying), bucket_name(new), table.concat(moving))
  end
end

-- The entry that the command led to, if it was accepted before. Format 1 kept "SEQ IDS..." in a field of its own.
local function first_entry(log, hash, records, old_ack)
  local _, last = string.find(records or '', hash, 1, true)
  local seq = last and read('<I4', records, last + 1) or old_ack and old_ack:match('%d+')
  return seq and call('XRANGE', log, seq, seq)[1][2][2]
end

-- From `commands` on, each argument is where a list starts in `values`. `past` is where the last one has ended.
local function append(key, header, commands, entries, caches, past)
  local log, guard = KEYS[key], KEYS[key + 1]
  local tail, epoch, last_seq, new_tail, updated_ms, bytes, largest, wake_up = unpack(values, header, header + 7)
  local buckets = count_buckets(last_seq)

  -- Each command reads three fields: its bucket, its field of format 1, and what its seat has stored.
  -- The nils make room for one command at once, since growing a table is slow.
  local names, field = {'tail', 'epoch', 'bytes', 'largest', nil, nil, nil}, 5
  for i = commands, entries - 1, PER_COMMAND do
    names[field], names[field + 1] = bucket_name(bucket_of(values[i], buckets)), values[i + 1]
    names[field + 2], field = values[i + 3] or 'bytes', field + 3
  end
  local found = call('HMGET', guard, unpack(names, 1, field - 1))
  local stored_bytes = tonumber(found[3]) or 0

  local reasons
  field = 5
  for i = commands, entries - 1, PER_COMMAND do
    local seq, is_player = values[i + 2], values[i + 3]
    local reason = first_entry(log, values[i], found[field], found[field + 1])
    if reason then
      reason = {reason}
    elseif seq and stored_bytes >= (is_player and PLAYERS_CAP or ENCOUNTER_CAP) then
      reason = stored_bytes >= ENCOUNTER_CAP and 'encounter' or 'players'
    elseif seq and is_player and (tonumber(found[field + 2]) or 0) >= SEAT_CAP then
      reason = 'seat'
    end
    if reason then
      reasons = reasons or {}
      table.insert(reasons, {(i - commands) / PER_COMMAND, reason})
    end
    field = field + 3
  end
  if reasons then
    return reasons
  end
  if found[1] ~= tail or found[2] ~= epoch then
    return BEHIND
  end
  if entries == caches then
    return STORED
  end

  local added = (caches - entries) / 2
  for i = entries, entries + added - 1 do
    if not call('XADD', log, 'NOMKSTREAM', values[i], 'e', values[i + added]) then
      return 'its log is missing'
    end
  end

  -- Commands may share a bucket or a seat. The last value that HSET is given for a field stands.
  local updates, count, changed = {'tail', new_tail, 'bytes', stored_bytes + bytes, nil, nil, nil, nil, nil, nil}, 4, {}
  field = 5
  for i = commands, entries - 1, PER_COMMAND do
    local seq, bucket, seat = values[i + 2], names[field], values[i + 3]
    if seq then
      changed[bucket] = (changed[bucket] or found[field] or '') .. values[i] .. pack('<I4', seq)
      updates[count + 1], updates[count + 2], count = bucket, changed[bucket], count + 2
      if seat then
        changed[seat] = (changed[seat] or found[field + 2] or 0) + values[i + 4]
        updates[count + 1], updates[count + 2], count = seat, changed[seat], count + 2
      end
    end
    field = field + 3
  end
  if updated_ms then
    updates[count + 1], updates[count + 2], count = 'updated_ms', updated_ms, count + 2
  end
  if largest > (tonumber(found[4]) or 0) then
    updates[count + 1], updates[count + 2], count = 'largest', largest, count + 2
  end
  call('HSET', guard, unpack(updates, 1, count))
  for new = buckets, count_buckets(last_seq + added) - 1 do
    add_bucket(guard, new)
  end

  for i = caches, past - 1, 2 do
    call('HSET', KEYS[key + 2], values[i], values[i + 1])
  end
  if wake_up then
    call('SPUBLISH', values[header + 8], wake_up)
  end
  return STORED
end

local results, key, header, last = {}, 1, 4, #values
while header <= last do
  local commands = header + HEADER
  local entries = commands + values[header + 9] * PER_COMMAND
  local caches = entries + values[header + 10] * 2
  local past = caches + values[header + 11] * 2
  -- One damaged encounter must not fail the others in the same call.
  local ok, result = pcall(append, key, header, commands, entries, caches, past)
  results[#results + 1] = ok and result or type(result) == 'table' and result.err or tostring(result)
  key, header = key + (past > caches and 3 or 2), past
end
return results
