import { ArrowRightLeft, Eye, Pencil } from "lucide-preact";
import { useMemo, useRef } from "preact/hooks";
import { ask, head, send, seq } from "../session";
import { backToLive } from "../timeline/controls";
import { roundName } from "../timeline/line";
import { lookInto } from "../timeline/navigation";
import { leaveSharedReplay } from "../timeline/sharedReplay";
import { askText, Button, Dialog, toast, useAnswer, useVisibleRows } from "../ui";
import { type BranchRow, layOut } from "./tree";
import "./branches.css";

const ROW_PX = 60;
const WIDTH = 100;

function Drawing({ rows, here }: { rows: BranchRow[]; here: number }) {
  const longest = rows.reduce((most, line) => Math.max(most, line.to), 1);
  const x = (depth: number) => (depth / longest) * WIDTH;
  const y = (row: number) => (row + 0.5) * ROW_PX;
  const path = (line: BranchRow, row: number, to: number) =>
    `M${x(line.from)} ${y(line.parentRow ?? row)}V${y(row)}H${x(to)}`;
  const dot = (row: number, depth: number) => `M${x(depth)} ${y(row)}h0`;
  return (
    <svg
      viewBox={`0 0 ${WIDTH} ${rows.length * ROW_PX}`}
      height={rows.length * ROW_PX}
      preserveAspectRatio="none"
      aria-hidden="true"
    >
      <path d={rows.map((line, row) => path(line, row, line.to)).join("")} />
      <path class="dot" d={rows.map((line, row) => dot(row, line.to)).join("")} />
      <path
        class="played"
        d={rows.map((line, row) => (line.playedTo === null ? "" : path(line, row, line.playedTo))).join("")}
      />
      <path class="dot played" d={dot(here, rows[here]?.playedTo ?? 0)} />
    </svg>
  );
}

function Row({ line, parent, onClose }: { line: BranchRow; parent: BranchRow | undefined; onClose(): void }) {
  const { branch, name } = line;
  const { first, last, first_round, last_round } = branch;
  const look = () => {
    leaveSharedReplay();
    lookInto({ tip: last, name, lastRound: last_round });
    onClose();
  };
  const change = async () => {
    if (!(await send({ type: "rewind", to: last }))) return;
    backToLive();
    onClose();
    toast(`The table is now on ${name}.`);
  };
  const rename = async () => {
    const given = await askText({
      title: "Name the branch",
      label: "Name",
      value: branch.name,
      action: "Save",
    });
    if (given) await send({ type: "name_branch", branch: first, name: given });
  };
  const span = roundName(first_round) + (last_round > first_round ? ` to round ${last_round}` : "");
  return (
    <li class="row" style={{ height: `${ROW_PX}px` }} aria-current={branch.current}>
      <div class="grow">
        <b class="clip" dir="auto">
          {name}
        </b>
        <p class="hint clip">
          {branch.current && <span class="playing">Playing now · </span>}
          {span}
          {parent && `, from ${parent.name}`}
        </p>
      </div>
      <Button small icon={Pencil} label={`Name ${name}`} onClick={rename} />
      {last !== head.value && (
        <>
          <Button small icon={Eye} label={`Look into ${name}`} onClick={look}>
            <span>Look</span>
          </Button>
          <Button small icon={ArrowRightLeft} label={`Switch to ${name}`} onClick={change}>
            <span>Switch</span>
          </Button>
        </>
      )}
    </li>
  );
}

function Tree({ rows, onClose }: { rows: BranchRow[]; onClose(): void }) {
  const list = useRef<HTMLUListElement>(null);
  const here = rows.findIndex((line) => line.branch.current);
  const [from, to] = useVisibleRows(list, ROW_PX, here);
  const drawing = useMemo(() => <Drawing rows={rows} here={here} />, [rows]);
  return (
    <div class="branches">
      {drawing}
      <ul ref={list} class="bare grow" style={{ paddingTop: `${from * ROW_PX}px` }}>
        {rows.slice(from, to).map((line) => (
          <Row key={line.branch.first} line={line} parent={rows[line.parentRow ?? -1]} onClose={onClose} />
        ))}
      </ul>
    </div>
  );
}

export function Branches({ onClose }: { onClose(): void }) {
  const { answer, problem } = useAnswer(() => ask({ type: "branches" }), [seq.value]);
  const rows = layOut(answer ?? [], head.value);
  return (
    <Dialog wide title="Branches" onClose={onClose}>
      <p class="muted">
        {rows.length === 1
          ? "There is one line so far. Undo, correct, or play on from an earlier moment, and the old line is kept here."
          : "Every line that was played is kept. Looking into one does not disturb the table."}
      </p>
      {problem}
      {answer && <Tree rows={rows} onClose={onClose} />}
    </Dialog>
  );
}
