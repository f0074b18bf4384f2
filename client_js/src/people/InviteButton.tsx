import { useComputed } from "@preact/signals";
import { Send } from "lucide-preact";
import { seats } from "../session";
import { Button } from "../ui";
import { openInvite } from "./open";
import "./people.css";

export function InviteButton() {
  const alone = useComputed(() => Object.keys(seats.value).length < 2).value;
  return (
    <Button class={alone ? "invite alone" : "invite"} icon={Send} label="Invite" onClick={openInvite}>
      <span>Invite</span>
    </Button>
  );
}
