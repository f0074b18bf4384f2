import { combatants, isRunByGm, lineup } from "../session";

/** Those whom players run or could take. */
export const party = () => lineup.value.filter((id) => combatants.value[id]?.playable || !isRunByGm(id));
