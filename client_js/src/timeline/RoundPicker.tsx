import { rounds } from "./state";

interface Props {
  label: string;
  value: number;
  onChange(round: number): void;
}

export function RoundPicker({ label, value, onChange }: Props) {
  return (
    <select
      class="round-picker"
      aria-label={label}
      value={value}
      onChange={(event) => onChange(Number(event.currentTarget.value))}
    >
      {rounds.value.map(({ round }) => (
        <option key={round} value={round}>
          round {round}
        </option>
      ))}
    </select>
  );
}
