import { Droplet, Lock, RotateCcw, X } from "lucide-preact";
import { withSign } from "../dice/signs";
import { SheetSummary, SheetTexts, Stats } from "../forms";
import { type CombatantView, type Command, ruleset, send, showStats } from "../session";

function Tag({ look, text, removal }: { look: string; text: string; removal: Command | false }) {
  return (
    <li class={`chip ${look}`}>
      {look === "wound" && <Droplet size={12} aria-hidden="true" />}
      {text}
      {removal && (
        <button type="button" aria-label={`Remove ${text}`} onClick={() => send(removal)}>
          <X size={13} aria-hidden="true" />
        </button>
      )}
    </li>
  );
}

export function SheetDetails({
  id: combatant,
  of,
  canOverride,
}: {
  id: string;
  of: CombatantView;
  canOverride: boolean;
}) {
  const { conditions, wounds = [], modifiers = [], remarks = [], uses = [], sheet, stats, notes } = of;
  const rules = ruleset.value;
  return (
    <>
      {conditions.length + wounds.length + modifiers.length > 0 && (
        <ul class="bare tags" aria-label="Wounds and conditions">
          {wounds.map((wound, index) => (
            <Tag key={index} look="wound" text={wound.name} removal={false} />
          ))}
          {conditions.map(({ name, rounds }) => (
            <Tag
              key={`condition ${name}`}
              look="condition"
              text={rounds ? `${name}, ${rounds} ${rounds === 1 ? "round" : "rounds"}` : name}
              removal={canOverride && { type: "remove_condition", combatant, name }}
            />
          ))}
          {modifiers.map(({ check, value, label }, index) => (
            <Tag
              key={`modifier ${index}`}
              look="modifier"
              text={`${withSign(value)} to the next ${check}${label && ` (${label})`}`}
              removal={canOverride && { type: "modify", combatant, check, value: 0 }}
            />
          ))}
        </ul>
      )}
      {conditions.map(
        ({ name, does }) =>
          does.length > 0 && (
            <p key={name} class="hint">
              {name}: {does.join(", ")}.
            </p>
          ),
      )}
      {uses.length > 0 && (
        <ul class="bare tags" aria-label="Uses left">
          {uses.map(({ name, left, of: all }) => (
            <li key={name} class="chip">
              {name} {left}/{all}
              {canOverride && left < all && (
                <button
                  type="button"
                  aria-label={`Restore ${name}`}
                  title="Restore its uses"
                  onClick={() => send({ type: "perform", combatant, feat: { type: "restore_uses", name } })}
                >
                  <RotateCcw size={13} aria-hidden="true" />
                </button>
              )}
            </li>
          ))}
        </ul>
      )}
      {remarks.length > 0 && (
        <ul class="bare remarks">
          {remarks.map((remark) => (
            <li key={remark}>{remark}</li>
          ))}
        </ul>
      )}
      {sheet && rules && <SheetTexts sheet={sheet} rules={rules} />}
      {notes && (
        <p class="notes" dir="auto">
          {notes}
        </p>
      )}
      {sheet && stats && rules && (
        <details
          class="fold"
          open={showStats.value}
          onToggle={(event) => {
            showStats.value = event.currentTarget.open;
          }}
        >
          <summary>Stats and equipment</summary>
          <SheetSummary sheet={sheet} rules={rules} />
          <Stats stats={stats} rules={rules} />
        </details>
      )}
      {!sheet && (
        <p class="row hint">
          <Lock size={14} aria-hidden="true" />
          The sheet is secret.
        </p>
      )}
    </>
  );
}
