"""Opens the data directory, the backup and the export in `format-1/`, which Fraylog 0.1.0 wrote."""

import asyncio
import hashlib
import json
import tarfile
from pathlib import Path

from fraylog.client import connect
from fraylog.encounters.backups import restore, save
from fraylog.files.backups import check
from tests.ops.playing import call
from tests.support.servers import ServerProcess

OLD = Path(__file__).with_name("format-1")
FACTS = json.loads((OLD / "facts.json").read_text())


def combatants(client):
    return {each["name"]: [each["at"], each["health"]] for each in client.view["combatants"].values()}


async def has_its_images(link):
    for path, digest in FACTS["images"].items():
        assert hashlib.sha256((await call("GET", link, path)).content).hexdigest() == digest


async def is_whole_and_plays_on(server):
    link = server.link(FACTS["gm"])
    async with connect(link) as gm, connect(server.link(FACTS["bo"])) as bo:
        assert (gm.seq, combatants(gm)) == (FACTS["seq"], FACTS["combatants"])
        await asyncio.gather(*[bo.send({"type": "say", "text": "Hello again"}) for _ in range(40)])
        again = await gm.send({"type": "undo"}, id="once")
        assert [again.seq, again.combatant] == FACTS["ack"]
        await gm.send({"type": "redo"})
    await has_its_images(link)
    assert [each["name"] for each in (await call("GET", link, "api/table/library")).json()] == ["Bert"]
    assert (await call("GET", link, "api/table/export")).content
    copy = (await call("POST", link, "api/table/copy")).json()
    async with server.http(server.host_key) as host:
        (await host.delete(f"api/encounters/{FACTS['id']}")).raise_for_status()
    await has_its_images(server.link(copy["gm"]))


async def test_a_data_directory(tmp_path):
    with tarfile.open(OLD / "data.tar.gz") as archive:
        archive.extractall(tmp_path, filter="data")
    with ServerProcess(tmp_path) as server:
        await is_whole_and_plays_on(server)
    assert "damaged" not in server.log.read_text()


async def test_a_backup_and_a_new_backup_of_what_it_restored(server, tmp_path):
    store, file = server.node.store, tmp_path / "new.zip"
    await restore(store, OLD / "backup.zip", check(OLD / "backup.zip"))
    with file.open("wb") as opened:
        assert (await save(store, opened)).damaged == {}
    async with server.http(server.host_key) as host:
        await host.delete(f"api/encounters/{FACTS['id']}")
    assert await store.redis.keys("*image*") == []
    await restore(store, file, check(file))
    await is_whole_and_plays_on(server)


async def test_an_export(server):
    async with server.http(server.host_key) as host:
        links = (await host.post("api/import", content=(OLD / "export.fraylog").read_bytes())).json()
    async with connect(server.link(links["gm"])) as gm:
        assert combatants(gm) == FACTS["combatants"]
    for path in FACTS["images"]:
        assert (await call("GET", gm.link, path)).content
