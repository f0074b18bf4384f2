"""Runs the Node load generator against a contender."""

import json
import subprocess
import threading

from tests.bench.rig import APART, Rig
from tests.bench.tools import JS, node

SPARE_S = 300


def generate(contender, options, workload, spare_s=SPARE_S, **sizes):
    """A run for `take_turns`, which gives the workload's figures.

    Raises if a client ends in the wrong state, or a move was not stored.
    """
    with Rig(contender, options) as rig:
        orders = {"adapter": contender.adapter, "url": rig.server.url, "host_key": rig.server.host_key}
        command = [node(), JS / "generator.js", json.dumps({**orders, "workload": workload, **sizes})]
        with subprocess.Popen(
            command, stdin=subprocess.PIPE, stdout=subprocess.PIPE, text=True, **APART
        ) as process:
            deadline = threading.Timer(spare_s + sizes.get("seconds", 0), process.kill)
            deadline.start()
            try:
                result = yield from _serve(process, rig)
            except BaseException:
                process.kill()
                raise
            finally:
                deadline.cancel()
        if result is None:
            raise RuntimeError(f"The generator failed or hung in {workload} on {contender.name}.")
        if contender.stores and (stored := rig.stored_entries()) < result["moves"]:
            raise RuntimeError(f"{contender.name} stored {stored} entries for {result['moves']} moves.")
        return result["figures"]


def _serve(process, rig):
    for line in process.stdout:
        message = json.loads(line)
        if "result" in message:
            return message["result"]
        if message["method"] == "giveWay":
            with rig.frozen(process.pid):
                reply = yield
        else:
            reply = getattr(rig, message["method"])(*message["args"])
        print(json.dumps(reply), file=process.stdin, flush=True)
    return None
