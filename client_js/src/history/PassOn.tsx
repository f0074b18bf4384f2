/** A replay of a chosen stretch, and a replay or a recap in which the GM tells all. */
import { FileText } from "lucide-preact";
import { useState } from "preact/hooks";
import { isGm, live, showError } from "../session";
import { RoundPicker } from "../timeline/RoundPicker";
import { rounds } from "../timeline/state";
import { Button, Checkbox, FormDialog } from "../ui";
import { downloadRecap, downloadReplay } from "./downloads";

const TOLD_OF_ALL =
  "Telling all shows the whole map and everyone on it, hidden ones too, with true names, sheets and your notes.";
const TOLD_OF_THE_MET =
  "Telling all shows the true names, sheets and notes of everyone who was seen or who fought. Unexplored ground " +
  "and monsters that the party has not met stay secret for as long as the board has fog or sight.";

export function PassOn({ onClose }: { onClose(): void }) {
  const roundsOf = (fight: number | undefined) => rounds.value.filter((each) => each.fight === fight);
  const fights = [...new Set(rounds.value.map((each) => each.fight))];
  const [fight, setFight] = useState(fights.at(-1));
  const [picked, setPicked] = useState<{ from?: number; to?: number }>({});
  const [tellAll, setTellAll] = useState(false);
  const all = roundsOf(fight);
  const from = all.find((each) => each.seq === picked.from) ?? all[0];
  const later = all.filter((each) => each.seq >= (from?.seq ?? 0));
  const to = later.find((each) => each.seq === picked.to) ?? all.at(-1);
  const isOver = live.value.next.between_fights;
  const { fog, fine_fog, sight } = live.value.board;
  const isCovered = sight || Object.keys({ ...fog, ...fine_fog }).length > 0;
  const run = async () => {
    await downloadReplay({ fight, from_round: from?.round, to_round: to?.round }, tellAll && isOver);
    onClose();
  };
  const recap = (
    <Button icon={FileText} onClick={() => downloadRecap(tellAll && isOver).catch(showError)}>
      Download the recap
    </Button>
  );
  return (
    <FormDialog title="Pass the fight on" action="Download the replay" run={run} onClose={onClose}>
      <p class="muted">
        A replay is one file that plays in any browser, with no server. Unless the GM tells all, it holds only
        what spectators saw, and the chat that was open to all.
      </p>
      {fights.length > 1 && (
        <label class="field">
          <span>Fight</span>
          <select value={fight} onChange={(event) => setFight(Number(event.currentTarget.value))}>
            {fights.map((each) => (
              <option key={each} value={each}>
                Fight {each}
              </option>
            ))}
          </select>
        </label>
      )}
      {from && to && (
        <div class="row">
          From
          <RoundPicker
            label="First round"
            among={all}
            value={from.seq}
            onChange={(seq) => setPicked({ ...picked, from: seq })}
          />
          to
          <RoundPicker
            label="Last round"
            among={later}
            value={to.seq}
            onChange={(seq) => setPicked({ ...picked, to: seq })}
          />
        </div>
      )}
      {isGm.value && isOver && <Checkbox label="Tell all" checked={tellAll} onChange={setTellAll} />}
      {isGm.value && (
        <p class="hint">
          {isOver
            ? `${isCovered ? TOLD_OF_THE_MET : TOLD_OF_ALL} Whispers stay private.`
            : "Once you have ended the fight, you can also choose to tell all."}
        </p>
      )}
      <div class="row">{recap}</div>
    </FormDialog>
  );
}
