import { presetsUnder } from "../forms/offers";
import { type Data, options, type Ruleset } from "../session";
import { Button } from "../ui";

interface Props {
  rules: Ruleset;
  sheet: Data;
  onPick(preset: { name: string; sheet: Data }): void;
}

/** The ruleset's ready-made sheets. */
export function Presets({ rules, sheet, onPick }: Props) {
  return (
    <fieldset class="field">
      <legend>Start from</legend>
      <div class="feat-types">
        {presetsUnder(rules, options.value).map((preset) => (
          <Button key={preset.name} small pressed={sheet === preset.sheet} onClick={() => onPick(preset)}>
            {preset.name}
          </Button>
        ))}
      </div>
    </fieldset>
  );
}
