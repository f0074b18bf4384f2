import { Download } from "lucide-preact";
import { useState } from "preact/hooks";
import { changedKeys, SchemaForm } from "../forms";
import { COMMAND_DEFINITIONS, commandFields } from "../forms/commandSchemas";
import { SetUpButtons } from "../forms/SetUpButtons";
import { same } from "../forms/schema";
import { type Data, live, type Ruleset, resolveRef, ruleset, type SetUp, submit } from "../session";
import { Button, FormDialog, saveFile } from "../ui";
import "./dialogs.css";

function tableFields(rules: Ruleset) {
  const { properties = {} } = commandFields("configure");
  const { auto_reactions: _, ...others } = properties;
  return { properties: rules.has_reactions ? properties : others, required: ["name", "spectator_delay_s"] };
}

const holds = (list: unknown[], item: unknown) => list.some((each) => same(each, item));

export function Settings({ onClose }: { onClose(): void }) {
  const [opened] = useState(live.peek());
  const [settings, setSettings] = useState<Data>({ ...opened.settings, name: opened.name });
  const [options, setOptions] = useState(opened.options);
  const kept = opened.kept_conditions as unknown as SetUp["conditions"];
  const [conditions, setConditions] = useState(kept);
  const rules = ruleset.value;
  if (!rules) return null;

  // Only what was changed here is sent, so that another GM's change made meanwhile survives.
  const save = async () => {
    const ofRules = changedKeys(opened.options, options);
    const ofTable = changedKeys(
      { ...opened.settings, name: opened.name },
      { ...settings, name: String(settings.name).trim() },
    );
    const keeping = [
      ...kept.filter((each) => !holds(conditions, each)).map((condition) => ({ condition, forget: true })),
      ...conditions.filter((each) => !holds(kept, each)).map((condition) => ({ condition })),
    ].map((each) => ({ type: "keep_condition" as const, ...each }));
    const setting =
      Object.keys(ofRules).length > 0 ? [{ type: "set_options" as const, options: ofRules }] : [];
    if (keeping.length > 0) await submit({ type: "batch", commands: [...setting, ...keeping] });
    else if (setting[0]) await submit(setting[0]);
    if (Object.keys(ofTable).length > 0) await submit({ type: "configure", ...ofTable });
    onClose();
  };
  const choose = (setup: SetUp, id: string) => {
    if (id !== rules.id)
      throw new Error("That set-up is for another ruleset. Load it when you make a new fight.");
    // The GM's own conditions stay. Those that came with a ready-made set-up go with it.
    const readyMade = rules.setups.flatMap((each) => each.conditions);
    const own = kept.filter(
      (each) => !holds(readyMade, each) && setup.conditions.every(({ name }) => name !== each.name),
    );
    setOptions(setup.options);
    setConditions([...own, ...setup.conditions]);
  };
  const saveSetUp = () => {
    const text = JSON.stringify({ ruleset: rules.id, options, conditions }, null, 2);
    saveFile(new Blob([text], { type: "application/json" }), `${opened.name} set-up.json`);
  };
  const hasOptions = Object.keys(resolveRef(rules.options, rules).properties ?? {}).length > 0;
  return (
    <FormDialog wide={hasOptions} title="Settings" action="Save" run={save} onClose={onClose}>
      <div class="settings">
        <section class="stack settings-table" aria-label="The table">
          <h3>The table</h3>
          <SchemaForm
            rules={COMMAND_DEFINITIONS}
            schema={tableFields(rules)}
            value={settings}
            onChange={setSettings}
          />
        </section>
        {hasOptions && (
          <section class="stack settings-rules" aria-label="The rules">
            <h3>{rules.name}</h3>
            <SetUpButtons rules={rules} onChoose={choose}>
              <Button small icon={Download} onClick={saveSetUp}>
                Save as a file
              </Button>
            </SetUpButtons>
            <SchemaForm rules={rules} schema={rules.options} value={options} onChange={setOptions} />
          </section>
        )}
      </div>
    </FormDialog>
  );
}
