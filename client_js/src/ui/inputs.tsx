import type { ComponentProps } from "preact";
import { useId } from "preact/hooks";

interface TextProps extends Pick<ComponentProps<"input">, "required" | "placeholder"> {
  label: string;
  value: string;
  onChange(value: string): void;
  suggestions?: string[];
}

/** One line of text, as long as a name may be. */
export function TextField({ label, onChange, suggestions, ...rest }: TextProps) {
  const list = useId();
  return (
    <label class="field">
      <span>{label}</span>
      <input
        maxLength={80}
        pattern={rest.required ? ".*\\S.*" : undefined}
        autocomplete="off"
        dir="auto"
        list={suggestions && list}
        onInput={(event) => onChange(event.currentTarget.value)}
        {...rest}
      />
      {suggestions && (
        <datalist id={list}>
          {suggestions.map((each) => (
            <option key={each} value={each} />
          ))}
        </datalist>
      )}
    </label>
  );
}

export function Tick({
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
