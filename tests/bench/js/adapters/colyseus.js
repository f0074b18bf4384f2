import { Client } from "@colyseus/sdk";
import { cellOf, commandId, placeOf, SEATS, times } from "../game.js";
import { Fight } from "../schema.js";

export function adapter({ url }) {
  const sdk = new Client(url);

  async function seated(room, seat) {
    await new Promise((resolve) => room.onStateChange.once(resolve));
    const combatants = [...room.state.combatants];
    const client = {
      move: (place) => room.send(0, [seat, ...cellOf(place), commandId()]),
      place: (index) => placeOf(combatants[index].x, combatants[index].y),
      close: () => room.connection.close(),
    };
    room.onStateChange(() => client.onChange?.());
    return client;
  }

  const join = async (table, seat) => seated(await sdk.joinById(table, { seat }, Fight), seat);

  async function open() {
    const room = await sdk.create("fight", { seat: 0 }, Fight);
    const players = times(SEATS - 1, (index) => join(room.roomId, index + 1));
    return { table: room.roomId, clients: await Promise.all([seated(room, 0), ...players]) };
  }

  return { open, join };
}
