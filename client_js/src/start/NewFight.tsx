import { useEffect, useRef, useState } from "preact/hooks";
import { SchemaForm } from "../forms";
import { SetUpButtons } from "../forms/SetUpButtons";
import {
  api,
  type Data,
  goToTable,
  hostKey,
  loadRuleset,
  type Ruleset,
  type RulesetSummary,
  type SetUp,
  showError,
} from "../session";
import { Button, Dialog, TextField } from "../ui";

interface Props {
  rulesets: RulesetSummary[];
  /** The ruleset that was last played. */
  usual: string | undefined;
  onClose(): void;
}

export function NewFight({ rulesets, usual, onClose }: Props) {
  const [name, setName] = useState("");
  const [ruleset, setRuleset] = useState(
    (rulesets.find((each) => each.id === usual) ?? rulesets[0])?.id ?? "",
  );
  const [rules, setRules] = useState<Ruleset | null>(null);
  const [options, setOptions] = useState<Data>({});
  const [conditions, setConditions] = useState<SetUp["conditions"]>([]);
  const [busy, setBusy] = useState(false);
  useEffect(() => {
    let wanted = true;
    loadRuleset(ruleset).then((found) => wanted && setRules(found), showError);
    return () => {
      wanted = false;
    };
  }, [ruleset]);
  // Ready-made set-ups lie below the list of rulesets, where a small screen would not show them.
  const below = useRef<HTMLDetailsElement>(null);
  useEffect(() => {
    if (rules?.setups.length) below.current?.scrollIntoView({ block: "nearest" });
  }, [rules]);

  const create = async () => {
    setBusy(true);
    const json = { name: name.trim() || "A new fight", ruleset, options, conditions };
    const made = await api<{ gm: string }>("api/encounters", { json, key: hostKey.value }).catch(showError);
    setBusy(false);
    if (!made) return;
    onClose();
    goToTable(made.gm);
  };
  const footer = (
    <Button kind="primary" type="submit" disabled={busy}>
      Create the fight
    </Button>
  );
  return (
    <Dialog title="A new fight" footer={footer} onSubmit={create} onClose={onClose}>
      <TextField label="Name" placeholder="A new fight" value={name} onChange={setName} />
      <fieldset class="field">
        <legend>Rules</legend>
        {rulesets.map((each) => (
          <label key={each.id} class="check ruleset-choice">
            <input
              type="radio"
              name="ruleset"
              checked={each.id === ruleset}
              onChange={() => {
                setRuleset(each.id);
                setOptions({});
                setConditions([]);
              }}
            />
            <span>
              <b>{each.name}</b>
              <small>{each.description}</small>
            </span>
          </label>
        ))}
      </fieldset>
      {rules && (
        <SetUpButtons
          rules={rules}
          onChoose={(setup, id) => {
            setRuleset(id);
            setOptions(setup.options);
            setConditions(setup.conditions);
          }}
        />
      )}
      <details class="fold" ref={below}>
        <summary>Options and House values</summary>
        {rules?.id === ruleset && (
          <SchemaForm rules={rules} schema={rules.options} value={options} onChange={setOptions} />
        )}
      </details>
    </Dialog>
  );
}
