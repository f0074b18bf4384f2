"""The combatants that GMs have saved, with their pictures. A server has one library for each ruleset."""

import hashlib
from collections.abc import Mapping

import msgspec

from fraylog.protocol.pyramid import Stored
from fraylog.store.clients import Client
from fraylog_events.errors import Rejected
from fraylog_events.model.values import Data

# Puts one item in place of another; either may be empty. A picture goes with the last item that shows it.
_SWAP = """#!lua
local items, shown, pictures = KEYS[1], KEYS[2], KEYS[3]
local old, id, item, picture, data, limit = ARGV[1], ARGV[2], ARGV[3], ARGV[4], ARGV[5], tonumber(ARGV[6])
local grows = redis.call('HEXISTS', items, old) == 0 and redis.call('HEXISTS', items, id) == 0
if grows and redis.call('HLEN', items) >= limit then return 0 end
local unused = redis.call('HGET', shown, old)
redis.call('HDEL', items, old)
redis.call('HDEL', shown, old)
if id ~= '' then redis.call('HSET', items, id, item) end
if picture ~= '' then
  redis.call('HSET', shown, id, picture)
  redis.call('HSET', pictures, picture, data)
end
if unused then
  for _, each in ipairs(redis.call('HVALS', shown)) do
    if each == unused then return 1 end
  end
  redis.call('HDEL', pictures, unused)
end
return 1
"""

# Adds items, each an id and its JSON, if all of them fit.
_ADD = """#!lua
if redis.call('HLEN', KEYS[1]) + (#ARGV - 1) / 2 > tonumber(ARGV[1]) then return 0 end
redis.call('HSET', KEYS[1], unpack(ARGV, 2))
return 1
"""
_AT_ONCE = 100

Picture = tuple[Stored, bytes]


class _Named(msgspec.Struct):
    id: str
    name: str


_decode_name = msgspec.json.Decoder(_Named).decode


def library_item(fields: Data) -> Data:
    """An id that follows from the values makes a repeated save harmless, and never names what nobody has seen."""
    return {"id": hashlib.sha256(msgspec.json.encode(fields, order="sorted")).hexdigest()[:16]} | fields


class Library:
    """An item is an `id`, the fields of an `add_combatant` and any `kept_conditions`. An old one lacks newer fields."""

    def __init__(self, redis: Client, ruleset: str) -> None:
        self._redis = redis
        self._items, self._shown, self._pictures = (
            f"fraylog:{{library:{ruleset}}}:{name}" for name in ("items", "shown", "pictures")
        )

    async def all(self) -> list[msgspec.Raw]:
        """Each item as JSON, in the order of their names."""
        # A full library is megabytes, which would hold up every table if it came in one answer.
        cursor, items = await self._redis.hscan(self._items, 0, count=_AT_ONCE)
        while cursor:
            cursor, more = await self._redis.hscan(self._items, cursor, count=_AT_ONCE)
            items |= more
        found = [(_decode_name(each), each) for each in items.values()]
        found.sort(key=lambda each: (each[0].name.casefold(), each[0].id))
        return [msgspec.Raw(item) for _, item in found]

    async def get(self, id: str) -> Data:
        """The fields that were saved. Raises Rejected."""
        found = await self._redis.hget(self._items, id)
        if found is None:
            raise _no_such_item()
        return {name: value for name, value in msgspec.json.decode(found).items() if name != "id"}

    async def picture(self, image: str) -> Picture | None:
        found = await self._redis.hget(self._pictures, image)
        return None if found is None else msgspec.msgpack.decode(found, type=Picture)

    async def save(self, fields: Data, picture: Picture | None, replace: str, limit: int) -> Data:
        """Takes the place of the item `replace`, and of no other. Raises Rejected if there are `limit` others."""
        image = picture[0].id if picture else None
        item = library_item(fields | {"picture": image})
        encoded = msgspec.json.encode(item), image or "", msgspec.msgpack.encode(picture)
        if not await self._swap(replace, item["id"], *encoded, limit):
            raise Rejected("too_large", f"The library holds at most {limit} combatants. Remove one first.")
        return item

    async def save_all(self, items: Mapping[str, bytes], limit: int) -> int:
        """Takes items without pictures, as JSON by their ids. Returns how many were new.

        Raises Rejected, and saves none, unless all fit.
        """
        present = {id.decode() for id in await self._redis.hkeys(self._items)}
        new = [part for id, item in items.items() if id not in present for part in (id, item)]
        count, room = len(new) // 2, max(0, limit - len(present))
        if count > room:
            raise Rejected(
                "too_large",
                f"The library holds at most {limit} combatants. It has room for {room}, and these are {count}.",
            )
        for start in range(0, len(new), 2 * _AT_ONCE):
            if not await self._redis.eval(_ADD, 1, self._items, limit, *new[start : start + 2 * _AT_ONCE]):
                raise Rejected(
                    "too_large", f"Someone else has filled the library, so only {start // 2} were saved."
                )
        return count

    async def forget(self, id: str) -> None:
        """Raises Rejected."""
        if not await self._swap(id, "", "", "", "", 0):
            raise _no_such_item()

    async def _swap(self, *arguments: str | bytes | int) -> bool:
        return bool(await self._redis.eval(_SWAP, 3, self._items, self._shown, self._pictures, *arguments))


def _no_such_item() -> Rejected:
    return Rejected("not_found", "There is no such combatant in the library.")
