import type { FightCommand } from "../session";
import { RoundPicker } from "../timeline/RoundPicker";
import { rounds } from "../timeline/state";
import { Checkbox } from "../ui";
import { openPreview } from "./open";

/** Previews `command` as if it had been given when that round opened. */
export function previewSince(round: number, command: FightCommand, who: string): void {
  const after = rounds.peek().find((each) => each.round === round)?.seq;
  openPreview({ type: "amend", after, insert: command }, `The edit to ${who} is true since round ${round}.`);
}

/** The tick that turns an edit into a correction of the past. Null means from now on. */
export function TrueSince({
  round,
  onChange,
}: {
  round: number | null;
  onChange(round: number | null): void;
}) {
  const first = rounds.value[0]?.round;
  if (first === undefined) return null;
  return (
    <div class="row true-since">
      <Checkbox label="True since" checked={round !== null} onChange={(on) => onChange(on ? first : null)} />
      <RoundPicker label="Round since which it is true" value={round ?? first} onChange={onChange} />
    </div>
  );
}
