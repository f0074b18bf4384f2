import { combatants, isRunByGm, lineup, standing } from "../session";

/** Those whom players run or could take. */
export const party = () => lineup.value.filter((id) => combatants.value[id]?.playable || !isRunByGm(id));

/** Those whom a fight would take in if it started now. */
export const standingInSight = () =>
  standing.value.filter((id) => !combatants.value[id]?.concealed || !isRunByGm(id));
