import { ExternalLink } from "lucide-preact";
import { useState } from "preact/hooks";
import { api, live, rememberTable, round, tableLink } from "../session";
import { Button, Dialog, FormDialog, TextField } from "../ui";
import { roundName } from "./line";
import { shownSeq } from "./travel";

export function CopyFight({ onClose }: { onClose(): void }) {
  const [[seq, when]] = useState([shownSeq(), roundName(round.peek()).toLowerCase()] as const);
  const [name, setName] = useState(`${live.peek().name.slice(0, 73)} (copy)`);
  const [made, setMade] = useState("");
  const copy = async () => {
    const { gm } = await api<{ gm: string }>("api/table/copy", { json: { seq, name: name.trim() } });
    rememberTable({ token: gm, name: name.trim(), who: "GM" });
    setMade(gm);
  };
  if (made) {
    const visit = () => {
      open(tableLink(made), "_blank", "noopener");
      onClose();
    };
    const footer = (
      <Button kind="primary" type="submit" icon={ExternalLink}>
        Open it in a new tab
      </Button>
    );
    return (
      <Dialog title="The copy is ready" footer={footer} onSubmit={visit} onClose={onClose}>
        <p>It has links of its own, and is listed on your start page.</p>
      </Dialog>
    );
  }
  return (
    <FormDialog title="Copy into a new fight" action="Copy" run={copy} onClose={onClose}>
      <p class="muted">
        The new fight starts from the moment on screen, in {when}, with fresh dice. This one stays as it is.
      </p>
      <TextField required label="Name" value={name} onChange={setName} />
    </FormDialog>
  );
}
