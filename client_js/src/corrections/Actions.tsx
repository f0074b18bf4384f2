/** The actions of the line on screen, newest first. Any of them can be corrected. */
import { PencilLine } from "lucide-preact";
import { useState } from "preact/hooks";
import { type Action, type ActionPage, epoch, past, seats } from "../session";
import { roundName } from "../timeline/line";
import { sentence } from "../timeline/navigation";
import { Button, Dialog, useAnswer } from "../ui";
import { actionsBefore } from "./lookUp";
import { openCorrection } from "./open";
import "./corrections.css";

const ENOUGH = 60;

async function readActions(from: number | undefined): Promise<Pick<ActionPage, "actions" | "before">> {
  const actions: Action[] = [];
  for await (const action of actionsBefore(from)) {
    if (actions.length === ENOUGH) return { actions, before: action.seq + 1 };
    actions.push(action);
  }
  return { actions, before: null };
}

function Page({ from, above }: { from: number | undefined; above?: string | undefined }) {
  const { answer, problem } = useAnswer(() => readActions(from), [epoch.value]);
  const [more, setMore] = useState(false);
  if (!answer) return problem;
  const { actions, before } = answer;
  const rounds = actions.map(roundName);
  return (
    <>
      {actions.map((action, index) => (
        <div key={action.seq}>
          {rounds[index] !== (rounds[index - 1] ?? above) && <h3 class="eyebrow">{rounds[index]}</h3>}
          <button type="button" class="action" onClick={() => openCorrection(action.seq)}>
            <span class="grow">{sentence(action.label)}</span>{" "}
            <bdi class="hint">{seats.value[action.author]?.name}</bdi>
            <PencilLine size={15} aria-hidden="true" />
          </button>
        </div>
      ))}
      {actions.length === 0 && above === undefined && <p class="empty">Nothing has been done yet.</p>}
      {before !== null &&
        (more ? (
          <Page from={before} above={rounds.at(-1)} />
        ) : (
          <Button small onClick={() => setMore(true)}>
            Show earlier
          </Button>
        ))}
    </>
  );
}

export function Actions({ onClose }: { onClose(): void }) {
  const [from] = useState(past.peek() ? (past.peek()?.seq ?? 0) + 1 : undefined);
  return (
    <Dialog title="Correct the past" onClose={onClose}>
      <p class="muted">
        Pick an action{from && " up to the moment on screen"} to change it, drop it, or insert one beside it.
        You see what would change first.
      </p>
      <div class="actions">
        <Page from={from} />
      </div>
    </Dialog>
  );
}
