import { ArrowRightLeft, Eye, Pencil } from "lucide-preact";
import { useMemo, useRef } from "preact/hooks";
import { ask, head, send, seq } from "../session";
import { backToLive } from "../timeline/controls";
import { lookInto } from "../timeline/navigation";
import { leaveSharedReplay } from "../timeline/sharedReplay";
import { askText, Button, Dialog, toast, useAnswer, useVisibleRows } from "../ui";
import { type BranchRow, layOut } from "./tree";
import "./branches.css";

const ROW_PX = 84;
const WIDTH = 100;
const WHEN = new Intl.DateTimeFormat(undefined, { dateStyle: "medium", timeStyle: "short" });

function Drawing({ rows }: { rows: BranchRow[] }) {
  const longest = rows.reduce((most, line) => Math.max(most, line.to), 1);
  const x = (depth: number) => (depth / longest) * WIDTH;
  const y = (row: number) => (row + 0.5) * ROW_PX;
  const paths = rows.map(({ from, to }, row) => `M${x(from)} ${y(0)}V${y(row)}H${x(to)}`);
  const dots = rows.map(({ to }, row) => `M${x(to)} ${y(row)}h0`);
  return (
    <svg
      viewBox={`0 0 ${WIDTH} ${rows.length * ROW_PX}`}
      height={rows.length * ROW_PX}
      preserveAspectRatio="none"
      aria-hidden="true"
    >
      <path d={paths.join("")} />
      <path class="dot" d={dots.join("")} />
      <path class="played" d={paths[0]} />
      <path class="dot played" d={dots[0]} />
    </svg>
  );
}

function Row({ line: { branch, tip }, onClose }: { line: BranchRow; onClose(): void }) {
  const isPlayed = tip === head.value;
  const { answer: story } = useAnswer(() => ask({ type: "branch_story", tip }), [tip, isPlayed]);
  // After an undo, the branch's name stays with the whole of it.
  const given = tip === branch.last ? branch.name : "";
  const why = isPlayed ? "Being played" : story?.why || "Played on from";
  const name = given || why;
  const look = () => {
    leaveSharedReplay();
    lookInto({ tip, name, last: { fight: branch.last_fight, round: branch.last_round } });
    onClose();
  };
  const change = async () => {
    if (!(await send({ type: "rewind", to: tip }))) return;
    backToLive();
    onClose();
    toast("The table is now on that branch. Undo brings it back.");
  };
  const rename = async () => {
    const typed = await askText({ title: "Name the branch", label: "Name", value: given, action: "Save" });
    if (typed) await send({ type: "name_branch", branch: branch.first, name: typed });
  };
  const ending = story && `${isPlayed ? "Now" : "Stops"} in ${story.stops_in}. ${story.ending}`;
  return (
    <li class="row" style={{ height: `${ROW_PX}px` }} aria-current={isPlayed}>
      {story && (
        <>
          <div class="grow">
            <b class="clip" dir="auto" title={name}>
              {name}
            </b>
            <p class="clip" title={ending ?? ""}>
              {ending}
            </p>
            <p class="hint clip">
              {given && `${why} · `}
              {WHEN.format(story.time_ms)}
            </p>
          </div>
          {tip === branch.last && <Button small icon={Pencil} label={`Name: ${name}`} onClick={rename} />}
          {!isPlayed && (
            <>
              <Button small icon={Eye} label={`Look into: ${name}`} onClick={look}>
                <span>Look</span>
              </Button>
              <Button small icon={ArrowRightLeft} label={`Switch to: ${name}`} onClick={change}>
                <span>Switch</span>
              </Button>
            </>
          )}
        </>
      )}
    </li>
  );
}

function Tree({ rows, onClose }: { rows: BranchRow[]; onClose(): void }) {
  const list = useRef<HTMLUListElement>(null);
  const [from, to] = useVisibleRows(list, ROW_PX);
  const drawing = useMemo(() => <Drawing rows={rows} />, [rows]);
  return (
    <div class="branches">
      {drawing}
      <ul ref={list} class="bare grow" style={{ paddingTop: `${from * ROW_PX}px` }}>
        {rows.slice(from, to).map((line) => (
          <Row key={line.tip} line={line} onClose={onClose} />
        ))}
      </ul>
    </div>
  );
}

export function Branches({ onClose }: { onClose(): void }) {
  const { answer, problem } = useAnswer(async () => {
    const branches = await ask({ type: "branches" });
    return layOut(branches, head.peek());
  }, [seq.value]);
  return (
    <Dialog wide title="Branches" onClose={onClose}>
      <p class="muted">
        {answer?.length === 1
          ? "There is one line so far. Undo, correct, or play on from an earlier moment, and the old line is kept here."
          : "Every line that was played is kept. Looking into one does not disturb the table."}
      </p>
      {problem}
      {answer && <Tree rows={answer} onClose={onClose} />}
    </Dialog>
  );
}
