import { useId, useState } from "preact/hooks";

interface Props {
  value: number | undefined;
  onChange(value: number | undefined): void;
  min?: number | undefined;
  max?: number | undefined;
  fractions?: boolean;
  required?: boolean | undefined;
  placeholder?: string;
  id?: string;
  "aria-label"?: string;
  "aria-describedby"?: string | undefined;
}

/** Keeps what is being typed, such as "-" or "1.", until the focus leaves. */
export function NumberInput({ value, onChange, fractions, ...rest }: Props) {
  const [typed, setTyped] = useState<string | null>(null);
  return (
    <input
      type="number"
      step={fractions ? "any" : 1}
      value={typed ?? value ?? ""}
      onInput={({ currentTarget: input }) => {
        setTyped(input.value);
        onChange(Number.isNaN(input.valueAsNumber) ? undefined : input.valueAsNumber);
      }}
      onBlur={() => setTyped(null)}
      {...rest}
    />
  );
}

export function NumberField({ label, ...rest }: Props & { label: string }) {
  const id = useId();
  return (
    <div class="field">
      <label for={id}>{label}</label>
      <NumberInput id={id} {...rest} />
    </div>
  );
}
