import type { FightCommand } from "../session";
import { RoundPicker } from "../timeline/RoundPicker";
import { rounds } from "../timeline/state";
import { Checkbox } from "../ui";
import { openPreview } from "./open";

/** Previews `command` as if it had been given when the round that opens at the entry `since` did. */
export function previewSince(since: number, command: FightCommand, what: string): void {
  const round = rounds
    .peek()
    .find((each) => each.seq === since)
    ?.name.toLowerCase();
  openPreview({ type: "amend", after: since, insert: command }, `${what} is true since ${round}.`);
}

interface Props {
  /** The entry that opens a round. Null means from now on. */
  since: number | null;
  onChange(since: number | null): void;
}

/** The tick that turns an edit into a correction of the past. */
export function TrueSince({ since, onChange }: Props) {
  const first = (rounds.value.findLast((each) => each.round === 1) ?? rounds.value[0])?.seq;
  if (first === undefined) return null;
  return (
    <div class="row true-since">
      <Checkbox label="True since" checked={since !== null} onChange={(on) => onChange(on ? first : null)} />
      <RoundPicker label="Round since which it is true" value={since ?? first} onChange={onChange} />
    </div>
  );
}
