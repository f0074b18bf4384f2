import { useState } from "preact/hooks";
import { FacesField } from "../dice/FacesField";
import { CommandDialog } from "../forms/CommandDialog";
import { nameOf, turn } from "../session";
import type { Roll } from "./next";

export function RealDice({
  command,
  rollers,
  onClose,
}: {
  command: Roll;
  rollers: string[];
  onClose(): void;
}) {
  const [entered, setEntered] = useState<Record<string, number[]>>({});
  // The faces were rolled for the step that was next when this opened.
  const [seen] = useState(turn.value);
  const dice = Object.fromEntries(Object.entries(entered).filter(([, faces]) => faces.length > 0));
  return (
    <CommandDialog
      title="Real dice"
      action={command.type === "resolve" ? "Resolve the step" : "Roll initiative"}
      command={{ ...command, dice, turn: seen }}
      onClose={onClose}
    >
      <p class="muted">
        Type the faces in the order rolled, such as 7 4. The server rolls any that you leave out.
      </p>
      {rollers.map((id) => (
        <FacesField
          key={id}
          label={nameOf(id)}
          onChange={(faces) => setEntered({ ...entered, [id]: faces })}
        />
      ))}
    </CommandDialog>
  );
}
