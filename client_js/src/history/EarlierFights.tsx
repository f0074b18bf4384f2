import { Eye } from "lucide-preact";
import { api, type EarlierFight, encounter, visitEarlier } from "../session";
import { Button, Dialog, useAnswer } from "../ui";

const DAY = new Intl.DateTimeFormat(undefined, { dateStyle: "medium" });

export function EarlierFights({ onClose }: { onClose(): void }) {
  const { answer, problem } = useAnswer(() => api<EarlierFight[]>("api/table/earlier"), []);
  return (
    <Dialog title="Earlier fights" onClose={onClose}>
      <p class="muted">
        {answer?.length === 0
          ? "The party has been at no other table yet. Fights on this board are on the timeline."
          : "These are the tables that the party has left. You see each as its spectators did."}
      </p>
      {problem}
      <ul class="bare stack">
        {answer?.map(({ encounter: id, name, updated_ms }) => (
          <li key={id} class="row">
            <b class="clip grow" dir="auto">
              {name}
            </b>
            <span class="hint">{DAY.format(updated_ms)}</span>
            <Button
              small
              icon={Eye}
              label={`Watch ${name}`}
              disabled={id === encounter.value}
              onClick={() => visitEarlier(id)}
            >
              Watch
            </Button>
          </li>
        ))}
      </ul>
    </Dialog>
  );
}
