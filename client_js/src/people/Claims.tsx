import { MessageCircleQuestion } from "lucide-preact";
import { ask, encounter, isGm, seats, showError, status } from "../session";
import { Button, Notice } from "../ui";

/** Those who ask for their old seat, for the GM to answer. */
export function Claims() {
  if (!encounter.value || !isGm.value) return null;
  return status.value.claims.map(({ id, seat }) => {
    const answer = (allow: boolean) => () => ask({ type: "answer_claim", id, allow }).catch(showError);
    return (
      <Notice key={id} icon={MessageCircleQuestion} look="asks">
        <span class="grow" role="alert">
          Someone asks for the seat of {seats.value[seat]?.name}.
        </span>
        <Button small kind="primary" onClick={answer(true)}>
          Allow
        </Button>
        <Button small onClick={answer(false)}>
          Refuse
        </Button>
      </Notice>
    );
  });
}
