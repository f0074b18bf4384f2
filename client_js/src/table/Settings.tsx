import { useState } from "preact/hooks";
import { changedKeys, SchemaForm } from "../forms";
import { type Data, live, resolveRef, ruleset, type Schema, submit } from "../session";
import { FormDialog, TextField } from "../ui";
import "./dialogs.css";

const tick = (title: string, description: string): Schema => ({ type: "boolean", title, description });

const TABLE: Schema = {
  required: ["spectator_delay_s"],
  properties: {
    players_roll: tick("Players roll", "Each presses Roll on their own step."),
    players_enter_dice: tick(
      "Players enter real dice",
      "When they roll, they may type the faces. The log labels them.",
    ),
    free_movement: tick("Free movement", "Players may also move their tokens after initiative."),
    spectator_delay_s: {
      type: "integer",
      title: "Spectator delay, in seconds",
      description: "Spectators and streams see everything this much later.",
      minimum: 0,
      maximum: 3600,
    },
  },
};

export function Settings({ onClose }: { onClose(): void }) {
  const [opened] = useState(live.peek());
  const [name, setName] = useState(opened.name);
  const [settings, setSettings] = useState<Data>({ ...opened.settings });
  const [options, setOptions] = useState(opened.options);
  const rules = ruleset.value;
  if (!rules) return null;

  // Only what was changed here is sent, so that another GM's change made meanwhile survives.
  const save = async () => {
    const ofRules = changedKeys(opened.options, options);
    const ofTable = changedKeys(
      { ...opened.settings, name: opened.name },
      { ...settings, name: name.trim() },
    );
    if (Object.keys(ofRules).length > 0) await submit({ type: "set_options", options: ofRules });
    if (Object.keys(ofTable).length > 0) await submit({ type: "configure", ...ofTable });
    onClose();
  };
  const hasOptions = Object.keys(resolveRef(rules.options, rules).properties ?? {}).length > 0;
  return (
    <FormDialog wide={hasOptions} title="Settings" action="Save" run={save} onClose={onClose}>
      <div class="settings">
        <section class="stack settings-table" aria-label="The table">
          <h3>The table</h3>
          <TextField required label="Name of the fight" value={name} onChange={setName} />
          <SchemaForm rules={rules} schema={TABLE} value={settings} onChange={setSettings} />
        </section>
        {hasOptions && (
          <section class="stack settings-rules" aria-label="The rules">
            <h3>{rules.name}</h3>
            <SchemaForm rules={rules} schema={rules.options} value={options} onChange={setOptions} />
          </section>
        )}
      </div>
    </FormDialog>
  );
}
