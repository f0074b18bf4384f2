// boardgame.io's own transport and patch library, without the Redux store that its client keeps on top.

import { applyPatch } from "rfc6902";
import { io, WebSocket } from "socket.io-client";
import { cellOf, commandId, placeOf, SEATS, times } from "../game.js";

export function adapter({ url }) {
  const join = (table, seat) =>
    new Promise((resolve) => {
      const socket = io(`${url}/fight`, { transports: [WebSocket], forceNew: true });
      const playerID = seat?.toString();
      let state;
      const client = {
        move(place) {
          const payload = { type: "move", args: [seat, ...cellOf(place)], playerID };
          socket.emit("update", { type: "MAKE_MOVE", payload }, state._stateID, table, playerID);
        },
        place: (index) => placeOf(state.G.combatants[index].x, state.G.combatants[index].y),
        close: () => socket.close(),
      };
      socket.on("connect", () => socket.emit("sync", table, playerID, undefined, SEATS));
      socket.on("sync", (_, synced) => {
        state = synced.state;
        resolve(client);
      });
      socket.on("update", (_, updated) => {
        state = updated;
        client.onChange?.();
      });
      socket.on("patch", (_table, _from, _to, patch) => {
        applyPatch(state, patch);
        client.onChange?.();
      });
    });

  async function open() {
    const table = commandId();
    // The first to ask for a match makes it.
    const gm = await join(table, 0);
    return {
      table,
      clients: [gm, ...(await Promise.all(times(SEATS - 1, (index) => join(table, index + 1))))],
    };
  }

  return { open, join };
}
