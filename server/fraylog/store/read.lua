#!lua flags=no-writes
-- Reads one page of a log. Redis does one thing at a time, so a page ends once it has about `page_bytes`.
-- The result is the guard's tail and epoch; 0 at the end, else how many entries are sure to fit a page; and then
-- each entry's id and bytes.

local log, guard = KEYS[1], KEYS[2]
local start, last, page_bytes = ARGV[1], ARGV[2], tonumber(ARGV[3])
local tail, epoch, largest = unpack(redis.call('HMGET', guard, 'tail', 'epoch', 'largest'))
local at_once = math.min(math.ceil(page_bytes / (tonumber(largest) or 1)), 1000)

local page, count, bytes = {tail, epoch, 0}, 3, 0
repeat
  local items = redis.call('XRANGE', log, start, last, 'COUNT', at_once)
  for i = 1, #items do
    local id, record = items[i][1], items[i][2][2]
    page[count + 1], page[count + 2], count, bytes = id, record, count + 2, bytes + #record
  end
  if #items < at_once then
    return page
  end
  start = '(' .. page[count - 1]
until bytes >= page_bytes or count > 2000
page[3] = at_once
return page
