"""Parties and their links.

A token is the party's id followed by a keyed hash of the link's name and a random nonce. The key is the
host key. So a link can be shown again, while a party's record holds only the token's hash.
"""

import base64
import hashlib
import hmac
import re
import secrets
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from functools import lru_cache
from typing import NamedTuple

from . import keys
from .store import Store

GM, PLAYER, SPECTATOR = SHARED_LINKS = ("gm", "player", "spectator")

_ID_LENGTH = 12
_TOKEN = re.compile(r"[0-9a-f]{12}[\w-]{22}", re.ASCII)
# Where the party is and was, and one link. That is given by the field of a token's hash, or else by its name.
# With the links of 200 seats, a crowd that joins would hold up all tables.
_READ_ONE_LINK = """#!lua flags=no-writes
local held = redis.call('HGET', KEYS[1], ARGV[1])
local link = 'link:' .. (held and held:match('^(.*) ') or ARGV[2])
local names, found = {'moves', 'encounter', 'previous', 'previous_until_ms', ARGV[1], link}, {}
local values = redis.call('HMGET', KEYS[1], unpack(names))
for index, name in ipairs(names) do
  if values[index] then
    found[#found + 1], found[#found + 2] = name, values[index]
  end
end
local cursor = values[1] and '0'
while cursor do
  local page = redis.call('HSCAN', KEYS[1], cursor, 'MATCH', 'earlier:*', 'COUNT', 1000)
  for _, item in ipairs(page[2]) do
    found[#found + 1] = item
  end
  cursor = page[1] ~= '0' and page[1]
end
return found
"""
_MOVE = """
if redis.call('HGET', KEYS[1], 'encounter') ~= ARGV[1] then return 0 end
local previous = redis.call('HGET', KEYS[1], 'previous')
if previous then redis.call('HSET', KEYS[1], 'earlier:' .. previous, redis.call('HINCRBY', KEYS[1], 'moves', 1)) end
redis.call('HSET', KEYS[1], 'previous', ARGV[1], 'encounter', ARGV[2], 'previous_until_ms', ARGV[3])
return 1
"""


def new_id() -> str:
    return secrets.token_hex(_ID_LENGTH // 2)


class Grant(NamedTuple):
    """What a token proved. It holds for as long as the link keeps this nonce."""

    party: str
    # One of SHARED_LINKS, or a seat.
    link: str
    nonce: str
    # One of the party's earlier encounters, which the holder visits as a spectator.
    visiting: str | None = None


# A whole crowd holds one grant, and each socket keeps it.
_shared_grant = lru_cache(maxsize=256)(Grant)


@dataclass(frozen=True)
class Party:
    id: str
    # `encounter`; `previous` and `previous_until_ms`; `earlier:ID` for each before that, numbered by `moves`;
    # `link:NAME` with a nonce; `hash:HASH` with "NAME NONCE".
    fields: dict[str, str]

    @property
    def encounter_id(self) -> str | None:
        return self.fields.get("encounter")

    @property
    def previous_until_ms(self) -> int:
        """Until then, delayed spectators are still watching the party's previous encounter."""
        return int(self.fields.get("previous_until_ms", 0))

    def encounter_for(self, grant: Grant, now_ms: int) -> str | None:
        if grant.visiting:
            return grant.visiting if grant.visiting in self.earlier(grant.link, now_ms) else None
        return self.fields["previous"] if self._is_lagging(grant.link, now_ms) else self.encounter_id

    def earlier(self, link: str, now_ms: int) -> list[str]:
        """The encounters that the link's holder has left behind, the latest first."""
        numbered = [(int(value), name) for name, value in self.fields.items() if name.startswith("earlier:")]
        older = [name.removeprefix("earlier:") for _, name in sorted(numbered, reverse=True)]
        has_left = "previous" in self.fields and not self._is_lagging(link, now_ms)
        return [self.fields["previous"], *older] if has_left else older

    def encounters(self) -> list[str]:
        """All that the party has played at, the latest first."""
        return [self.encounter_id, *self.earlier(GM, 0)] if self.encounter_id else []

    def _is_lagging(self, link: str, now_ms: int) -> bool:
        return link == SPECTATOR and now_ms < self.previous_until_ms

    def nonce(self, link: str) -> str | None:
        return self.fields.get(f"link:{link}")

    def honours(self, grant: Grant) -> bool:
        return self.nonce(grant.link) == grant.nonce

    def grant(self, token: str) -> Grant | None:
        link, _, nonce = self.fields.get(_hash_field(token), "").rpartition(" ")
        grant = _shared_grant(self.id, link, nonce)
        return grant if self.honours(grant) else None


class Parties:
    def __init__(self, store: Store, host_key: str) -> None:
        self._redis = store.redis
        self._host_key = host_key.encode()

    def is_host(self, key: str) -> bool:
        return hmac.compare_digest(key.encode(), self._host_key)

    async def read(self, party_id: str) -> Party:
        """A party that does not exist has no encounter and honours nothing."""
        return _party(party_id, await self._redis.hgetall(keys.party(party_id)))

    async def read_all(self, party_ids: Sequence[str]) -> list[Party]:
        async with self._redis.pipeline() as pipeline:
            for party_id in party_ids:
                pipeline.hgetall(keys.party(party_id))
            return list(map(_party, party_ids, await pipeline.execute()))

    async def check(self, proof: str | Grant) -> tuple[Grant, Party] | None:
        """None unless the token, or what one proved earlier, is good now. The party has no other link."""
        if isinstance(proof, Grant):
            party = await self._read_one_link(proof.party, "", proof.link)
            return (proof, party) if party.honours(proof) else None
        if not _TOKEN.fullmatch(proof):
            return None
        party = await self._read_one_link(proof[:_ID_LENGTH], _hash_field(proof), "")
        grant = party.grant(proof)
        return (grant, party) if grant else None

    async def found(self, party_id: str, encounter_id: str) -> Party:
        fields = {"encounter": encounter_id}
        for link in SHARED_LINKS:
            fields |= self._link_fields(Grant(party_id, link, new_id()))
        await self._redis.hset(keys.party(party_id), mapping=fields)
        return Party(party_id, fields)

    async def move(self, party_id: str, source: str, target: str, spectators_follow_ms: int) -> bool:
        """Points the party at `target`, unless it has already left `source`."""
        return bool(
            await self._redis.eval(_MOVE, 1, keys.party(party_id), source, target, spectators_follow_ms)
        )

    async def disband(self, party_id: str) -> None:
        await self._redis.delete(keys.party(party_id))

    async def token(self, party: Party, link: str) -> str:
        """The link's token, made now if it has none."""
        key = keys.party(party.id)
        nonce = party.nonce(link)
        if nonce is None:
            await self._redis.hsetnx(key, f"link:{link}", new_id())
            nonce = (await self._redis.hget(key, f"link:{link}")).decode()
        token = self._derive(Grant(party.id, link, nonce))
        # Also after the host key has changed: tokens from the old key stay good beside the new ones.
        if _hash_field(token) not in party.fields:
            await self._redis.hset(key, _hash_field(token), f"{link} {nonce}")
        return token

    async def renew(self, party: Party, link: str, nonce: str | None = None) -> tuple[Grant, str]:
        """Ends the link's tokens, unless it has this `nonce` already, and gives a new one."""
        grant = Grant(party.id, link, nonce or new_id())
        await self._redis.hset(keys.party(party.id), mapping=self._link_fields(grant))
        if not party.honours(grant) and (old := list(_hashes_of(party, link))):
            await self._redis.hdel(keys.party(party.id), *old)
        return grant, self._derive(grant)

    async def _read_one_link(self, party_id: str, hash_field: str, link: str) -> Party:
        found = await self._redis.script(_READ_ONE_LINK)([keys.party(party_id)], [hash_field, link])
        return _party(party_id, dict(zip(found[::2], found[1::2], strict=True)))

    def _link_fields(self, grant: Grant) -> dict[str, str]:
        return {
            f"link:{grant.link}": grant.nonce,
            _hash_field(self._derive(grant)): f"{grant.link} {grant.nonce}",
        }

    def _derive(self, grant: Grant) -> str:
        digest = hmac.digest(self._host_key, f"{grant.party} {grant.link} {grant.nonce}".encode(), "sha256")
        return grant.party + base64.urlsafe_b64encode(digest[:16]).decode().rstrip("=")


def _party(party_id: str, stored: dict[bytes, bytes]) -> Party:
    return Party(party_id, {name.decode(): value.decode() for name, value in stored.items()})


def _hash_field(token: str) -> str:
    return f"hash:{hashlib.sha256(token.encode()).hexdigest()}"


def _hashes_of(party: Party, link: str) -> Iterable[str]:
    for name, value in party.fields.items():
        if name.startswith("hash:") and value.rpartition(" ")[0] == link:
            yield name
