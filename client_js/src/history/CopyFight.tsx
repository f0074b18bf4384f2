import { useState } from "preact/hooks";
import { api, live, rememberTable, tableLink } from "../session";
import { shownSeq } from "../timeline/navigation";
import { shownRoundName } from "../timeline/state";
import { confirm, FormDialog, TextField } from "../ui";

export function CopyFight({ onClose }: { onClose(): void }) {
  const [[seq, when]] = useState([shownSeq(), shownRoundName.peek().toLowerCase()] as const);
  const [name, setName] = useState(`${live.peek().name.slice(0, 73)} (copy)`);
  const copy = async () => {
    const { gm } = await api<{ gm: string }>("api/table/copy", { json: { seq, name: name.trim() } });
    rememberTable({ token: gm, name: name.trim(), who: "GM" });
    onClose();
    const text = "It has links of its own, and is listed on your start page.";
    if (await confirm({ title: "The copy is ready", text, action: "Open it in a new tab" }))
      open(tableLink(gm), "_blank", "noopener");
  };
  return (
    <FormDialog title="Copy into a new fight" action="Copy" run={copy} onClose={onClose}>
      <p class="muted">
        The new fight starts from the moment on screen ({when}), with fresh dice. This one stays as it is.
      </p>
      <TextField required label="Name" value={name} onChange={setName} />
    </FormDialog>
  );
}
