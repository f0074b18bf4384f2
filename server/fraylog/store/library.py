"""The combatants that GMs have saved, with their pictures. A server has one library for each ruleset."""

import hashlib
from typing import Any

import msgspec

from fraylog.protocol.pyramid import Stored
from fraylog.store.clients import Client
from fraylog_events.errors import Rejected
from fraylog_events.model.state import Combatant

# Saves an item, or with no item forgets it. A picture goes with the last item that shows it.
_PUT = """#!lua
local items, shown, pictures = KEYS[1], KEYS[2], KEYS[3]
local id, item, picture, data, limit = ARGV[1], ARGV[2], ARGV[3], ARGV[4], tonumber(ARGV[5])
if redis.call('HEXISTS', items, id) == 0 and (item == '' or redis.call('HLEN', items) >= limit) then
  return 0
end
local old = redis.call('HGET', shown, id)
if item == '' then redis.call('HDEL', items, id) else redis.call('HSET', items, id, item) end
if picture == '' then
  redis.call('HDEL', shown, id)
else
  redis.call('HSET', shown, id, picture)
  redis.call('HSET', pictures, picture, data)
end
if old then
  for _, each in ipairs(redis.call('HVALS', shown)) do
    if each == old then return 1 end
  end
  redis.call('HDEL', pictures, old)
end
return 1
"""

Picture = tuple[Stored, bytes]


class Saved(msgspec.Struct, frozen=True):
    id: str
    name: str
    side: str
    # JSON, which is passed on unread.
    sheet: msgspec.Raw
    picture: str | None
    size: float


class Library:
    def __init__(self, redis: Client, ruleset: str) -> None:
        # redis-py types each reply as either a value or an awaitable.
        self._redis: Any = redis
        self._items, self._shown, self._pictures = (
            f"fraylog:{{library:{ruleset}}}:{name}" for name in ("items", "shown", "pictures")
        )

    async def all(self) -> list[Saved]:
        found = [msgspec.json.decode(each, type=Saved) for each in await self._redis.hvals(self._items)]
        return sorted(found, key=lambda each: each.name.casefold())

    async def get(self, id: str) -> Saved:
        """Raises Rejected."""
        found = await self._redis.hget(self._items, id)
        if found is None:
            raise _no_such_item()
        return msgspec.json.decode(found, type=Saved)

    async def picture(self, image: str) -> Picture | None:
        found = await self._redis.hget(self._pictures, image)
        return None if found is None else msgspec.msgpack.decode(found, type=Picture)

    async def save(self, combatant: Combatant, picture: Picture | None, limit: int) -> Saved:
        """Replaces one of the same name. Raises Rejected if there are `limit` others."""
        id = hashlib.sha256(combatant.name.casefold().encode()).hexdigest()[:16]
        sheet, image = msgspec.Raw(msgspec.json.encode(combatant.sheet)), picture[0].id if picture else None
        saved = Saved(id, combatant.name, combatant.side, sheet, image, combatant.size)
        if not await self._put(
            id, msgspec.json.encode(saved), image or "", msgspec.msgpack.encode(picture), limit
        ):
            raise Rejected("too_large", f"The library holds at most {limit} combatants. Remove one first.")
        return saved

    async def forget(self, id: str) -> None:
        """Raises Rejected."""
        if not await self._put(id, b"", "", b"", 0):
            raise _no_such_item()

    async def _put(self, *arguments: str | bytes | int) -> bool:
        return bool(await self._redis.eval(_PUT, 3, self._items, self._shown, self._pictures, *arguments))


def _no_such_item() -> Rejected:
    return Rejected("not_found", "There is no such combatant in the library.")
