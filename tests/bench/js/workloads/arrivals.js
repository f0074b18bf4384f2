import { check, nowMs, within } from "../harness.js";
import { traffic } from "../socket.js";

export const MOVER = 1;
const PATIENCE_S = 2;

/** Notes when the last of some clients shows each move. A patch that merges moves delivers all of them. */
export function arrivals(clients) {
  const [counts, lastMs] = [[], []];
  for (const client of clients) {
    let seen = 0;
    client.onChange = () => {
      const place = client.place(MOVER);
      while (seen < place) {
        counts[++seen] = (counts[seen] ?? 0) + 1;
        if (counts[seen] === clients.length) lastMs[seen] = traffic.arrivedMs ?? nowMs();
      }
    };
  }
  /** The times by move, up to `last`; null if the server is still behind after a while. */
  return async (last, decode) => {
    const arrived = () => {
      decode?.();
      return lastMs[last];
    };
    if (!(await within(PATIENCE_S, arrived))) return null;
    await check(clients, [0, last]);
    return lastMs;
  };
}
