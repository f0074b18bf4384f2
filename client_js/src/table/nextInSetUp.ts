/** The primary button while a table is being prepared. */

import { MapPin, PawPrint, Pencil, Send, UserPlus } from "lucide-preact";
import { arrivals } from "../combatants/placing";
import { isBlank } from "../forms";
import { openBestiary } from "../library/open";
import { openInvite } from "../people/open";
import { giveNewCombatant } from "../roster/Seats";
import { board, combatants, hasBegun, lineup, listNames, live, ruleset, sides, standing } from "../session";
import { openAddCombatant, openSheetEditor } from "../sheet/open";
import type { Next } from "./next";

export function addFighters(): Next {
  const byHand = { text: "Add a combatant", icon: UserPlus, run: openAddCombatant };
  const bestiary = ruleset.value?.compendiums.find((each) => !each.field);
  if (!bestiary) return { ...byHand, detail: "a fight needs fighters" };
  const detail = `from the ${bestiary.title.toLowerCase()}`;
  return { text: "Add monsters", detail, icon: PawPrint, run: () => openBestiary(bestiary), other: byHand };
}

/** What a dungeon still lacks before the party can enter it. */
export function bringTheParty(): Next | undefined {
  if (hasBegun.value || !board.value.sight || standing.value.length === 0) return undefined;
  const party = lineup.value.filter((id) => combatants.value[id]?.playable || combatants.value[id]?.seat);
  if (party.length > 0 && !party.some((id) => combatants.value[id]?.at)) {
    const run = () => {
      arrivals.value = [party];
    };
    return { text: "Place the party", detail: listNames(party), icon: MapPin, run };
  }
  if (party.length > 0 || sides.value.length > 1) return undefined;
  const players = Object.entries(live.value.seats).filter(([, seat]) => seat.role === "player");
  if (players.length === 0)
    return { text: "Invite the players", detail: "they bring the party", icon: Send, run: openInvite };
  const run = async () => {
    for (const [id, { name }] of players) await giveNewCombatant(id, name);
  };
  return { text: "Give each player a combatant", detail: "they fill in the sheets", icon: UserPlus, run };
}

/** For a player who may change the combatant's sheet. It comes first while that is the blank one that they were given. */
export function fillInSheet(id: string, otherwise: Next): Next | undefined {
  const fill = { text: "Fill in your sheet", icon: Pencil, run: () => openSheetEditor(id) };
  const { name, seat, sheet = {} } = combatants.value[id] ?? {};
  const isNew = name === live.value.seats[seat ?? ""]?.name && ruleset.value && isBlank(sheet, ruleset.value);
  if (isNew) return fill;
  return hasBegun.value ? undefined : { ...otherwise, other: fill };
}
