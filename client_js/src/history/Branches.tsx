import { ArrowRightLeft, Eye, Pencil } from "lucide-preact";
import { useMemo, useRef } from "preact/hooks";
import { ask, head, send, seq } from "../session";
import { backToLive } from "../timeline/controls";
import { roundName } from "../timeline/line";
import { lookInto } from "../timeline/navigation";
import { leaveShowing } from "../timeline/sharedReplay";
import { askText, Button, Dialog, toast, useAnswer, useRowsInSight } from "../ui";
import { type Limb, layOut } from "./tree";
import "./branches.css";

const ROW_PX = 60;
const WIDTH = 100;

function Drawing({ limbs, here }: { limbs: Limb[]; here: number }) {
  const longest = limbs.reduce((most, limb) => Math.max(most, limb.to), 1);
  const x = (depth: number) => (depth / longest) * WIDTH;
  const y = (row: number) => (row + 0.5) * ROW_PX;
  const path = (limb: Limb, row: number, to: number) =>
    `M${x(limb.from)} ${y(limb.parentRow ?? row)}V${y(row)}H${x(to)}`;
  const dot = (row: number, depth: number) => `M${x(depth)} ${y(row)}h0`;
  return (
    <svg
      viewBox={`0 0 ${WIDTH} ${limbs.length * ROW_PX}`}
      height={limbs.length * ROW_PX}
      preserveAspectRatio="none"
      aria-hidden="true"
    >
      <path d={limbs.map((limb, row) => path(limb, row, limb.to)).join("")} />
      <path class="dot" d={limbs.map((limb, row) => dot(row, limb.to)).join("")} />
      <path
        class="played"
        d={limbs.map((limb, row) => (limb.playedTo === null ? "" : path(limb, row, limb.playedTo))).join("")}
      />
      <path class="dot played" d={dot(here, limbs[here]?.playedTo ?? 0)} />
    </svg>
  );
}

function Row({ limb, parent, onClose }: { limb: Limb; parent: Limb | undefined; onClose(): void }) {
  const { branch, name } = limb;
  const { first, last, first_round, last_round } = branch;
  const look = () => {
    leaveShowing();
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

function Tree({ limbs, onClose }: { limbs: Limb[]; onClose(): void }) {
  const list = useRef<HTMLUListElement>(null);
  const here = limbs.findIndex((limb) => limb.branch.current);
  const [from, to] = useRowsInSight(list, ROW_PX, here);
  const drawing = useMemo(() => <Drawing limbs={limbs} here={here} />, [limbs]);
  return (
    <div class="branches">
      {drawing}
      <ul ref={list} class="bare grow" style={{ paddingTop: `${from * ROW_PX}px` }}>
        {limbs.slice(from, to).map((limb) => (
          <Row key={limb.branch.first} limb={limb} parent={limbs[limb.parentRow ?? -1]} onClose={onClose} />
        ))}
      </ul>
    </div>
  );
}

export function Branches({ onClose }: { onClose(): void }) {
  const { answer, problem } = useAnswer(() => ask({ type: "branches" }), [seq.value]);
  const limbs = layOut(answer ?? [], head.value);
  return (
    <Dialog wide title="Branches" onClose={onClose}>
      <p class="muted">
        {limbs.length === 1
          ? "There is one line so far. Undo, correct, or play on from an earlier moment, and the old line is kept here."
          : "Every line that was played is kept. Looking into one does not disturb the table."}
      </p>
      {problem}
      {answer && <Tree limbs={limbs} onClose={onClose} />}
    </Dialog>
  );
}
