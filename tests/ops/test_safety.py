import pytest

from fraylog.hosting.errors import HostingError
from fraylog.hosting.redis_connect import reach
from fraylog.hosting.safety import check_redis
from tests.support.servers import RedisProcess


async def check(url, accept=False):
    async with reach(url) as client:
        await check_redis(client, accept_data_loss=accept)


@pytest.mark.parametrize(
    ("setting", "value", "change"),
    [
        ("appendonly", "no", "appendonly yes"),
        ("appendfsync", "everysec", "appendfsync always"),
        ("no-appendfsync-on-rewrite", "yes", "no-appendfsync-on-rewrite no"),
        ("maxmemory-policy", "allkeys-lru", "maxmemory-policy noeviction"),
    ],
)
async def test_each_unsafe_setting_is_named(tmp_path, setting, value, change):
    with RedisProcess(tmp_path) as store, store.client() as client:
        await check(store.url)
        client.config_set(setting, value)
        with pytest.raises(HostingError, match=f"Set `{change}`, or"):
            await check(store.url)
        await check(store.url, accept=True)


async def test_a_redis_that_hides_its_settings_is_not_trusted(tmp_path):
    with RedisProcess(tmp_path) as store, store.client() as client:
        client.execute_command("ACL SETUSER", "default", "-config")
        with pytest.raises(HostingError, match="allow CONFIG GET"):
            await check(store.url)


async def test_a_user_without_channels_is_told_how_to_get_them(tmp_path):
    with RedisProcess(tmp_path) as store, store.client() as client:
        client.execute_command("ACL SETUSER", "fights", "on", ">sesame", "~fraylog:*", "+@all")
        url = f"redis://fights:sesame@127.0.0.1:{store.port}"
        with pytest.raises(HostingError, match="ACL SETUSER NAME &fraylog:"):
            await check(url, accept=True)
        client.execute_command("ACL SETUSER", "fights", "&fraylog:*")
        await check(url)


async def test_a_missing_password_is_named(tmp_path):
    with RedisProcess(tmp_path) as store, store.client() as client:
        client.config_set("requirepass", "sesame")
        with pytest.raises(HostingError, match=r"(?i)auth"):
            await check(store.url)
        await check(f"redis://:sesame@127.0.0.1:{store.port}")
