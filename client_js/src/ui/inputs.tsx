import type { ComponentProps } from "preact";

interface TextProps extends Pick<ComponentProps<"input">, "required" | "placeholder" | "maxLength"> {
  label: string;
  value: string;
  onChange(value: string): void;
}

/** One line of text, as long as a name may be. */
export function TextField({ label, onChange, ...rest }: TextProps) {
  return (
    <label class="field">
      <span>{label}</span>
      <input
        maxLength={80}
        pattern={rest.required ? ".*\\S.*" : undefined}
        autocomplete="off"
        dir="auto"
        onInput={(event) => onChange(event.currentTarget.value)}
        {...rest}
      />
    </label>
  );
}

export function Checkbox({
  label,
  checked,
  onChange,
}: {
  label: string;
  checked: boolean;
  onChange(checked: boolean): void;
}) {
  return (
    <label class="check">
      <input type="checkbox" checked={checked} onChange={(event) => onChange(event.currentTarget.checked)} />
      {label}
    </label>
  );
}
