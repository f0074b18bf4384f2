import { useState } from "preact/hooks";
import { changedKeys, SchemaForm } from "../forms";
import { COMMAND_DEFINITIONS, commandFields } from "../forms/commandSchemas";
import { type Data, live, resolveRef, ruleset, submit } from "../session";
import { FormDialog } from "../ui";
import "./dialogs.css";

const TABLE = { ...commandFields("configure"), required: ["name", "spectator_delay_s"] };

export function Settings({ onClose }: { onClose(): void }) {
  const [opened] = useState(live.peek());
  const [settings, setSettings] = useState<Data>({ ...opened.settings, name: opened.name });
  const [options, setOptions] = useState(opened.options);
  const rules = ruleset.value;
  if (!rules) return null;

  // Only what was changed here is sent, so that another GM's change made meanwhile survives.
  const save = async () => {
    const ofRules = changedKeys(opened.options, options);
    const ofTable = changedKeys(
      { ...opened.settings, name: opened.name },
      { ...settings, name: String(settings.name).trim() },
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
          <SchemaForm rules={COMMAND_DEFINITIONS} schema={TABLE} value={settings} onChange={setSettings} />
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
