/** A table's own rules, from the ruleset's ready-made ones or from a file. */
import { FileUp } from "lucide-preact";
import type { ComponentChildren } from "preact";
import { useState } from "preact/hooks";
import { api, type Ruleset, type SetUp } from "../session";
import { Button, pickFile } from "../ui";

interface Props {
  rules: Ruleset;
  /** Throws to refuse a set-up. One from a file may be for another ruleset. */
  onChoose(setup: SetUp, ruleset: string): void;
  children?: ComponentChildren;
}

export function SetUpButtons({ rules, onChoose, children }: Props) {
  const [chosen, setChosen] = useState("");
  const [problem, setProblem] = useState("");
  const choose = async (name: string, body: File | string) => {
    try {
      const read = await api<SetUp & { ruleset: string }>("api/setups", { body });
      onChoose(read, read.ruleset);
      setChosen(name);
      setProblem("");
    } catch (error) {
      setProblem((error as Error).message);
    }
  };
  const load = async () => {
    const file = await pickFile();
    if (file) await choose(file.name, file);
  };
  const isFromFile = chosen !== "" && !rules.setups.some((each) => each.name === chosen);
  return (
    <fieldset class="field">
      <legend>Set-up</legend>
      <div class="row wrap">
        {rules.setups.map((each) => (
          <Button
            key={each.name}
            small
            pressed={each.name === chosen}
            onClick={() => choose(each.name, JSON.stringify({ ...each, ruleset: rules.id }))}
          >
            {each.name}
          </Button>
        ))}
        <Button small icon={FileUp} onClick={load}>
          Load a file
        </Button>
        {children}
      </div>
      {problem ? (
        <p class="problem" role="alert">
          {problem}
        </p>
      ) : (
        isFromFile && (
          <p class="hint" role="status">
            Loaded {chosen}.
          </p>
        )
      )}
    </fieldset>
  );
}
