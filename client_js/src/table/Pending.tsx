/** What this viewer has done that the server has not confirmed. */
import { CircleAlert, Clock } from "lucide-preact";
import { describeFeat } from "../feats/describe";
import { titleOf } from "../forms";
import { type Command, dismissUnsent, encounter, nameOf, partsOf, pending, resend, unsent } from "../session";
import { Button, Notice } from "../ui";

const MOST_LISTED = 4;

function describeCommand(command: Command): string {
  const [first = command, ...others] = partsOf(command);
  if (first.type === "say") return `“${first.text}”`;
  const who = "combatant" in first && first.combatant ? `${nameOf(first.combatant)}: ` : "";
  const what = "feat" in first && first.feat ? describeFeat(first.feat) : titleOf(first.type);
  return `${who}${what}${others.length > 0 ? `, and ${others.length} more` : ""}`;
}

export function Pending() {
  const waiting = pending.value;
  return (
    <>
      {waiting.length > 0 && (
        <Notice icon={Clock} look="pending">
          <div class="grow">
            <b>Waiting to be sent</b>
            <ul class="bare" aria-label="Waiting to be sent">
              {waiting.slice(-MOST_LISTED).map(({ id, command }) => (
                <li key={id} class="clip" dir="auto">
                  {describeCommand(command)}
                </li>
              ))}
              {waiting.length > MOST_LISTED && <li>and {waiting.length - MOST_LISTED} before these</li>}
            </ul>
          </div>
        </Notice>
      )}
      {unsent.value.slice(0, MOST_LISTED).map((each) => (
        <Notice key={each.id} icon={CircleAlert} look="trouble">
          <span class="grow">
            {each.refusal ? "Not done" : "Left waiting on an earlier visit"}: {describeCommand(each.command)}.{" "}
            {each.refusal}
          </span>
          {!each.refusal && each.encounter === encounter.value && (
            <Button small onClick={() => resend(each)}>
              Send now
            </Button>
          )}
          <Button small onClick={() => dismissUnsent(each.id)}>
            Dismiss
          </Button>
        </Notice>
      ))}
    </>
  );
}
