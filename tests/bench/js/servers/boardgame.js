import { once } from "node:events";
import { createRequire } from "node:module";
import { COMBATANTS, combatant, mayMove, times } from "../game.js";
import { ready } from "./ready.js";

const require = createRequire(import.meta.url);
const { ActivePlayers, INVALID_MOVE } = require("boardgame.io/core");
const { Server, SocketIO } = require("boardgame.io/server");
const { port, setting } = JSON.parse(process.argv[2]);

const fight = {
  name: "fight",
  setup: () => ({ combatants: times(COMBATANTS, combatant) }),
  deltaState: setting === "deltas",
  // Otherwise each move keeps a copy of the state.
  disableUndo: true,
  turn: { activePlayers: ActivePlayers.ALL },
  moves: {
    move: {
      move({ G, playerID }, index, x, y) {
        if (!mayMove(Number(playerID), index, x, y)) return INVALID_MOVE;
        Object.assign(G.combatants[index], { x, y });
      },
      // Otherwise, of two moves at once, one is dropped.
      ignoreStaleStateID: true,
    },
  },
};

// A contender is frozen while the others have their turns, and missed pings would end its connections.
const transport = new SocketIO({ socketOpts: { pingInterval: 3_600_000 } });

// `run` would listen on every interface.
await once(Server({ games: [fight], origins: [], transport }).app.listen(port, "127.0.0.1"), "listening");
await ready();
