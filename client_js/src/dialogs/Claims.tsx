import { MessageCircleQuestion } from "lucide-preact";
import { ask, seats, showError, status } from "../session";
import { Button } from "../ui";

/** Those who ask for their old seat. An open dialog covers the table's own notice of them. */
export function Claims() {
  return status.value.claims.map(({ id, seat }) => {
    const answer = (allow: boolean) => () => ask({ type: "answer_claim", id, allow }).catch(showError);
    return (
      <div key={id} class="callout warn" role="alert">
        <MessageCircleQuestion size={18} aria-hidden="true" />
        <span class="grow">Someone asks for the seat of {seats.value[seat]?.name}.</span>
        <Button small kind="primary" onClick={answer(true)}>
          Allow
        </Button>
        <Button small onClick={answer(false)}>
          Refuse
        </Button>
      </div>
    );
  });
}
