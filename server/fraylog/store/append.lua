-- Compare and append, for any number of encounters. Lua has no rollback, so each append checks everything
-- before it writes.
--
-- KEYS holds each one's log and guard, and its caches if it writes any. ARGV[1] is one flat MessagePack array
-- for all, since nested ones cost Redis as much as the writes do. `_Call` says what is in it.

-- The other results are a list that says why nothing was stored, and a string that says what failed.
local STORED, BEHIND = 0, 1
local HEADER, PER_COMMAND = 10, 4
-- A page of the log has room for entries of this size in any case, so the guard notes only larger ones.
local SMALL_BYTES = 512

local values, call = cmsgpack.unpack(ARGV[1]), redis.call
local pack, read, find, frexp = struct.pack, struct.unpack, string.find, math.frexp
local unpack, tonumber = unpack, tonumber
local ENCOUNTER_CAP, PLAYERS_CAP, SEAT_CAP = unpack(values, 1, 3)

-- The guard remembers every accepted command as a record of 12 bytes: a hash of its seat and id, and its seq.
-- A field for each would take 90 bytes, so records share fields, called buckets. There is one bucket for every
-- 16 entries of the log, and each new bucket takes over half of an older one. This is linear hashing.
local RECORD_BYTES, ENTRIES_PER_BUCKET = 12, 16
-- A log starts with this many, which take 25 KB. Most never need more, and their commands cost Redis a tenth less.
local FIRST_BUCKETS = 512

local function power_of_two_above(number)
  return number / frexp(number)
end

local function bucket_of(hash, entries)
  if entries < FIRST_BUCKETS * ENTRIES_PER_BUCKET then
    return read('<I4', hash) % FIRST_BUCKETS
  end
  local buckets = 1 + (entries - entries % ENTRIES_PER_BUCKET) / ENTRIES_PER_BUCKET
  local power = power_of_two_above(buckets)
  local bucket = read('<I4', hash) % power
  return bucket < buckets and bucket or bucket - power / 2
end

-- A bucket is split off only when it is first needed. Until then its records lie in its nearest ancestor.
local function split_off(guard, bucket, may_write)
  local ancestor, records = bucket, call('HGET', guard, bucket)
  while not records and ancestor >= FIRST_BUCKETS do
    ancestor = ancestor - power_of_two_above(ancestor) / 2
    records = call('HGET', guard, ancestor)
  end
  if not (records and may_write) or ancestor == bucket then
    return records
  end
  local power, staying, moving = power_of_two_above(bucket), {}, {}
  for start = 1, #records, RECORD_BYTES do
    local list = read('<I4', records, start) % power == bucket and moving or staying
    list[#list + 1] = records:sub(start, start + RECORD_BYTES - 1)
  end
  call('HSET', guard, ancestor, table.concat(staying), bucket, table.concat(moving))
  return table.concat(moving)
end

-- Why a command cannot be stored, if that is so: the seq that it led to before, or the name of a cap.
-- Format 1 kept "SEQ IDS..." for each command in a field of its own.
local function objection(command, stored_bytes, records, old_ack, seat_bytes)
  local _, last = find(records or '', values[command], 1, true)
  local known = last and read('<I4', records, last + 1) or old_ack and old_ack:match('%d+')
  local is_accepted, is_player = values[command + 2], values[command + 3]
  if known then
    return tonumber(known)
  elseif is_accepted and stored_bytes >= (is_player and PLAYERS_CAP or ENCOUNTER_CAP) then
    return stored_bytes >= ENCOUNTER_CAP and 'encounter' or 'players'
  elseif is_accepted and is_player and (tonumber(seat_bytes) or 0) >= SEAT_CAP then
    return 'seat'
  end
end

-- The fields to read and to write. All appends share these two tables, since growing one is slow.
local names, updates = {'tail', 'epoch', 'bytes'}, {'tail', false, 'bytes'}

-- From `commands` on, each argument is where a list starts in `values`. `past` is where the last one has ended.
local function append(key, header, commands, entries, caches, past)
  local log, guard = KEYS[key], KEYS[key + 1]
  local tail, epoch, first_seq, new_tail, updated_ms, wake_up, staged = unpack(values, header, header + 6)

  -- Each command reads three fields: its bucket, its field of format 1, and what its seat has stored.
  local field = 4
  for i = commands, entries - 1, PER_COMMAND do
    names[field], names[field + 1] = bucket_of(values[i], first_seq - 1), values[i + 1]
    names[field + 2], field = values[i + 3] or 'bytes', field + 3
  end
  local found = call('HMGET', guard, unpack(names, 1, field - 1))
  local stored_bytes, reasons = tonumber(found[3]) or 0, nil

  field = 4
  for i = commands, entries - 1, PER_COMMAND do
    if not found[field] and names[field] >= FIRST_BUCKETS then
      found[field] = split_off(guard, names[field], entries < caches and found[1] == tail)
    end
    local reason = objection(i, stored_bytes, found[field], found[field + 1], found[field + 2])
    if reason then
      reasons = reasons or {}
      table.insert(reasons, {(i - commands) / PER_COMMAND, reason})
    end
    field = field + 3
  end
  if reasons then
    return reasons
  end
  if found[1] ~= tail or found[2] ~= epoch or staged and call('HGET', guard, 'writer') ~= staged[1] then
    return BEHIND
  end
  if entries == caches then
    return STORED
  end

  local largest = SMALL_BYTES
  for i = entries, caches - 1, 2 do
    local size = #values[i + 1]
    if not call('XADD', log, 'NOMKSTREAM', values[i], 'e', values[i + 1]) then
      return 'its log is missing'
    end
    stored_bytes, largest = stored_bytes + size, size > largest and size or largest
  end
  for i = caches, past - 1, 2 do
    stored_bytes = stored_bytes + #values[i + 1]
  end

  -- Commands may share a bucket or a seat. The last value that HSET is given for a field stands.
  local count, changed = 4, commands + PER_COMMAND < entries and {}
  updates[2], updates[4], field = new_tail, stored_bytes + (staged and staged[3] or 0), 4
  for i = commands, entries - 1, PER_COMMAND do
    local seq, bucket, seat = values[i + 2], names[field], values[i + 3]
    if seq then
      local records = (changed and changed[bucket] or found[field] or '') .. values[i] .. pack('<I4', seq)
      local seat_bytes = seat and (changed and changed[seat] or found[field + 2] or 0)
      updates[count + 1], updates[count + 2], count = bucket, records, count + 2
      if seat then
        seat_bytes = seat_bytes + (staged and staged[4][seq] or #values[entries + (seq - first_seq) * 2 + 1])
        updates[count + 1], updates[count + 2], count = seat, seat_bytes, count + 2
      end
      if changed then
        changed[bucket], changed[seat or ''] = records, seat_bytes
      end
    end
    field = field + 3
  end
  if updated_ms then
    updates[count + 1], updates[count + 2], count = 'updated_ms', updated_ms, count + 2
  end
  if largest > SMALL_BYTES and largest > (tonumber(call('HGET', guard, 'largest')) or 0) then
    updates[count + 1], updates[count + 2], count = 'largest', largest, count + 2
  end
  if staged then
    updates[count + 1], updates[count + 2], count = 'parts', staged[2], count + 2
  end
  call('HSET', guard, unpack(updates, 1, count))

  for i = caches, past - 1, 2 do
    call('HSET', KEYS[key + 2], values[i], values[i + 1])
  end
  if wake_up then
    call('SPUBLISH', wake_up[1], wake_up[2])
  end
  return STORED
end

local results, key, header = {}, 1, 4
while KEYS[key] do
  local commands = header + HEADER
  local entries = commands + values[header + 7] * PER_COMMAND
  local caches = entries + values[header + 8] * 2
  local past = caches + values[header + 9] * 2
  -- One damaged encounter must not fail the others in the same call.
  local ok, result = pcall(append, key, header, commands, entries, caches, past)
  results[#results + 1] = ok and result or type(result) == 'table' and result.err or tostring(result)
  key, header = key + (past > caches and 3 or 2), past
end
return results
