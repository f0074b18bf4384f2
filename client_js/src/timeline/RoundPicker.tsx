import { rounds } from "./state";

interface Props {
  label: string;
  /** The entry that opens the round. */
  value: number;
  onChange(seq: number): void;
}

export function RoundPicker({ label, value, onChange }: Props) {
  return (
    <select
      class="round-picker"
      aria-label={label}
      value={value}
      onChange={(event) => onChange(Number(event.currentTarget.value))}
    >
      {rounds.value.map(({ seq, name }) => (
        <option key={seq} value={seq}>
          {name.toLowerCase()}
        </option>
      ))}
    </select>
  );
}
