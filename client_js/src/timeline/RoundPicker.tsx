import type { RoundRange } from "./line";
import { rounds } from "./state";

interface Props {
  label: string;
  /** By default, all of the line's. */
  among?: RoundRange[];
  /** The entry that opens the round. */
  value: number;
  onChange(seq: number): void;
}

export function RoundPicker({ label, among = rounds.value, value, onChange }: Props) {
  return (
    <select
      class="round-picker"
      aria-label={label}
      value={value}
      onChange={(event) => onChange(Number(event.currentTarget.value))}
    >
      {among.map(({ seq, name }) => (
        <option key={seq} value={seq}>
          {name.toLowerCase()}
        </option>
      ))}
    </select>
  );
}
