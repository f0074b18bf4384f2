import { Room, Server } from "@colyseus/core";
import { WebSocketTransport } from "@colyseus/ws-transport";
import { COMBATANTS, combatant, mayMove, times } from "../game.js";
import { Combatant, Fight } from "../schema.js";
import { appender } from "./append.js";
import { ready } from "./ready.js";

const { port, setting, redis } = JSON.parse(process.argv[2]);
const append = redis && appender(redis);

const changed = new Set();
function patchChanged() {
  for (const room of changed) room.broadcastPatch();
  changed.clear();
}

class FightRoom extends Room {
  tail = 0;

  onCreate() {
    this.state = new Fight();
    this.state.combatants.push(...times(COMBATANTS, (index) => new Combatant(combatant(index))));
    // With no rate at all, Colyseus ticks each room's clock 60 times a second instead.
    if (setting !== "every 50 ms") this.patchRate = 3_600_000;
    this.onMessage(0, ({ userData: seat }, [index, x, y, id]) => {
      if (!mayMove(seat, index, x, y)) return;
      if (append) append(this, `${seat}:${id}`, ["move", index, x, y], () => this.move(index, x, y));
      else this.move(index, x, y);
    });
  }

  onJoin(client, { seat }) {
    client.userData = seat;
  }

  move(index, x, y) {
    const moved = this.state.combatants[index];
    moved.x = x;
    moved.y = y;
    if (setting === "each command") this.broadcastPatch();
    else if (setting === "each loop turn") {
      if (!changed.size) setImmediate(patchChanged);
      changed.add(this);
    }
  }
}

// By default it pings all sockets at once every 3 s, which would count against it in the arena.
const transport = new WebSocketTransport({ pingInterval: 0 });
const server = new Server({ transport, greet: false, gracefullyShutdown: false });
server.define("fight", FightRoom);
await server.listen(port, "127.0.0.1");
await ready();
