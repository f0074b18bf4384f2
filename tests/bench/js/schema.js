// The game's state for Colyseus. A client that knows it already skips a slow handshake.

import { schema, t } from "@colyseus/schema";
import { combatant } from "./game.js";

const fields = Object.entries(combatant(0)).map(([name, value]) => [name, t[typeof value]()]);
export const Combatant = schema(Object.fromEntries(fields), "Combatant");
export const Fight = schema({ combatants: t.array(Combatant) }, "Fight");
