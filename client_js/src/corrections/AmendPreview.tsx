import { ArrowRight, EyeOff } from "lucide-preact";
import { Avatar, HealthBar } from "../combatants/Avatar";
import { type Amend, ask, type CombatantView, head, live, submit, turn, type View } from "../session";
import { backToLive } from "../timeline/controls";
import { corrected } from "../timeline/undo";
import { closeDialogs, FormDialog, useAnswer } from "../ui";
import { CardChanges } from "./CardChanges";
import "./corrections.css";

function Sentences({ title, lines, look }: { title: string; lines: string[]; look: string }) {
  if (lines.length === 0) return null;
  return (
    <section class={`consequences ${look}`} aria-label={title}>
      <h3 class="eyebrow">{title}</h3>
      <ul>
        {lines.map((line, index) => (
          <li key={index}>{line}</li>
        ))}
      </ul>
    </section>
  );
}

const Health = ({ of }: { of: CombatantView }) => (
  <span>
    {of.status || of.health}
    <HealthBar of={of} />
  </span>
);

function HealthChanges({ now, then }: { now: View; then: View }) {
  const changed = Object.entries(then.combatants).flatMap(([id, after]) => {
    const before = now.combatants[id];
    return before && (before.vigour !== after.vigour || before.out !== after.out)
      ? { id, before, after }
      : [];
  });
  if (changed.length === 0) return null;
  return (
    <section class="stack" aria-label="Health, before and after">
      {changed.map(({ id, before, after }) => (
        <div key={id} class="outcome">
          <Avatar of={after} />
          <b class="clip">{after.name}</b>
          <Health of={before} />
          <ArrowRight size={16} role="img" aria-label="becomes" />
          <Health of={after} />
        </div>
      ))}
    </section>
  );
}

export function AmendPreview({
  amend,
  summary,
  onClose,
}: {
  amend: Amend;
  summary: string;
  onClose(): void;
}) {
  const { answer, problem } = useAnswer(
    () => ask({ type: "preview", command: amend }),
    [head.value, turn.value],
  );
  const preview = problem ? null : answer;
  const apply = async () => {
    if (!preview) return;
    await submit({ ...amend, head: preview.head, turn: turn.peek(), confirm: preview.reveals });
    corrected.value = head.peek();
    backToLive();
    closeDialogs();
  };
  const action = preview?.reveals ? "Reveal it and correct the past" : "Correct the past";
  return (
    <FormDialog
      title="What would change"
      action={action}
      back="Back"
      disabled={!preview}
      run={apply}
      onClose={onClose}
    >
      <p>
        {summary} <span class="muted">All that followed is decided again, with the same dice.</span>
      </p>
      {problem ?? (!preview && <p class="muted">Playing it through…</p>)}
      {preview && (
        <>
          <CardChanges changes={preview.cards} more={preview.more_cards} />
          <Sentences title="In the end" look="endings" lines={preview.endings} />
          <HealthChanges now={live.value} then={preview.view} />
          <Sentences title="No longer makes sense, and is left out" look="dropped" lines={preview.dropped} />
          <Sentences title="Worth knowing" look="notes" lines={preview.notes} />
          {preview.reveals && (
            <p class="callout warn">
              <EyeOff size={18} aria-hidden="true" />
              This shows the players something that is hidden now.
            </p>
          )}
        </>
      )}
    </FormDialog>
  );
}
