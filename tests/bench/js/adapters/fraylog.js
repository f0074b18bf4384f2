import { Packr } from "msgpackr";
import { COMBATANTS, cellOf, combatant, commandId, placeOf, SEATS, times, WIDTH } from "../game.js";
import { Socket } from "../socket.js";

const [WELCOME, PATCH, ACK, REJECTED, ANSWER] = [0, 1, 2, 3, 4];
const BYE = 8;
const packr = new Packr({ useRecords: false, variableMapSize: true });

function merge(view, changes) {
  for (const key in changes) {
    const value = changes[key];
    if (value instanceof Uint8Array) delete view[key];
    else if (value?.constructor === Object && view[key]?.constructor === Object) merge(view[key], value);
    else view[key] = value;
  }
}

function arrival(index) {
  const { name, side, x, y, weapon, shield, armor, strength, dexterity, melee, formation, missile } =
    combatant(index);
  const sheet = { weapon, shield, armor: [armor], strength, dexterity, melee, formation, missile };
  // Open, since the peers send every field to everyone.
  return { type: "add_combatant", name, side, at: [x, y], open: true, sheet };
}

export function adapter({ url, host_key }) {
  const connect = (table, seat, hello) =>
    new Promise((resolve) => {
      const socket = new Socket(`${url}/ws`);
      const waiting = new Map();
      const send = (command, id) => socket.send(packr.pack({ type: "command", id, command }));
      const client = {
        move: (place) => send({ type: "move", combatant: table.ids[seat], to: cellOf(place) }, commandId()),
        place(index) {
          const { at } = client.welcome.view.combatants[table.ids[index]];
          return placeOf(at[0], at[1]);
        },
        close: () => socket.close(),
        request(command, id = commandId()) {
          send(command, id);
          return new Promise((answer) => waiting.set(id, answer));
        },
        ask(query, id = commandId()) {
          socket.send(packr.pack({ type: "ask", id, query }));
          return new Promise((answer) => waiting.set(id, answer));
        },
        signal: (signal) => socket.send(packr.pack({ type: "signal", signal })),
      };
      socket.onopen = () => socket.send(packr.pack({ type: "hello", ...hello }));
      socket.onmessage = ({ data }) => {
        const message = packr.unpack(data);
        const kind = message[0];
        if (kind === PATCH) {
          merge(client.welcome.view, message[3]);
          client.onChange?.(message[2], message[4]?.cards);
        } else if (kind === ACK) {
          if (waiting.size) waiting.get(message[1])?.(message[3]);
          waiting.delete(message[1]);
        } else if (kind === ANSWER || (kind === REJECTED && client.onRefusal)) {
          waiting.get(message[1])(kind === ANSWER ? message[2] : client.onRefusal(message[3]));
          waiting.delete(message[1]);
        } else if (kind === WELCOME) {
          client.welcome = message[1];
          resolve(client);
        } else if (kind === REJECTED || kind === BYE) throw new Error(`Fraylog said: ${message}`);
      };
    });

  /** `arrivals` are commands that add combatants. Each player gets the one with their seat's number. */
  async function open(
    board = { columns: WIDTH, rows: WIDTH },
    arrivals = times(COMBATANTS, arrival),
    seats = SEATS,
  ) {
    const response = await fetch(`${url}/api/encounters`, {
      method: "POST",
      headers: { Authorization: `Bearer ${host_key}` },
      body: JSON.stringify({ ruleset: "totte", name: "Benchmark" }),
    });
    if (!response.ok) throw new Error(await response.text());
    const { gm: token, player, spectator } = await response.json();
    const table = { spectator, tokens: [token] };
    const gm = await connect(table, 0, { token });
    await gm.request({ type: "set_board", ...board });
    table.ids = await gm.request({ type: "batch", commands: arrivals });
    const players = await Promise.all(
      times(seats - 1, (index) => connect(table, index + 1, { token: player, name: `Player ${index + 1}` })),
    );
    table.tokens.push(...players.map(({ welcome }) => welcome.token));
    await Promise.all([
      ...players.map(({ welcome }, index) =>
        gm.request({ type: "assign", combatant: table.ids[index + 1], seat: welcome.seat }),
      ),
      gm.request({ type: "start" }),
    ]);
    return { table, clients: [gm, ...players] };
  }

  return {
    open,
    join: (table, seat) => connect(table, seat, { token: table.tokens[seat] ?? table.spectator }),
  };
}
