import type { ComponentChildren } from "preact";
import { NumberField } from "../forms";
import { sides } from "../session";
import { Button, Checkbox, TextField } from "../ui";

/** What a combatant is apart from its sheet. */
export type Traits = {
  name: string;
  side: string;
  size: number | undefined;
  hidden: boolean;
  playable: boolean;
  open: boolean;
  alias: string;
  notes: string;
};

/** The GM's fields for a combatant. */
export function Identity({
  value,
  onChange,
  children,
}: {
  value: Traits;
  onChange(value: Traits): void;
  children?: ComponentChildren;
}) {
  const setter =
    <K extends keyof Traits>(key: K) =>
    (next: Traits[K]) =>
      onChange({ ...value, [key]: next });
  return (
    <>
      <div class="form-grid">
        <TextField required label="Name" value={value.name} onChange={setter("name")} />
        <TextField required label="Side" value={value.side} onChange={setter("side")} />
        {children}
      </div>
      {sides.value.length > 1 && (
        <fieldset class="feat-types" aria-label="Sides in this fight">
          {sides.value.map((side) => (
            <Button key={side} small pressed={side === value.side} onClick={() => setter("side")(side)}>
              {side}
            </Button>
          ))}
        </fieldset>
      )}
      <div class="row wrap ticks">
        <Checkbox label="A player may take it" checked={value.playable} onChange={setter("playable")} />
        <Checkbox label="Hidden" checked={value.hidden} onChange={setter("hidden")} />
        <Checkbox label="Sheet open to all" checked={value.open} onChange={setter("open")} />
      </div>
      <details class="fold" open={Boolean(value.alias || value.notes) || undefined}>
        <summary>False name, token size and notes</summary>
        <div class="form-grid">
          <TextField
            label="False name"
            placeholder="What players see"
            value={value.alias}
            onChange={setter("alias")}
          />
          <NumberField
            required
            fractions
            label="Token size, in cells"
            min={0.25}
            max={20}
            value={value.size}
            onChange={setter("size")}
          />
          <label class="field span-all">
            <span>Notes for the GM</span>
            <textarea
              rows={2}
              maxLength={4000}
              dir="auto"
              value={value.notes}
              onInput={(event) => setter("notes")(event.currentTarget.value)}
            />
          </label>
        </div>
      </details>
    </>
  );
}
