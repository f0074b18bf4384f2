/** Lays out the lines of a fight: the one being played first, and then the others from the latest fork back. */
import type { Branch } from "../protocol/types.gen";

export interface BranchRow {
  branch: Branch;
  /** The entry at which the line ends. */
  tip: number;
  /** How many entries lie between the root and the line's parting from the played one, and its end. */
  from: number;
  to: number;
}

export function layOut(branches: Branch[], head: number): BranchRow[] {
  const byFirst = new Map(branches.map((branch) => [branch.first, branch]));
  const parentOf = (branch: Branch) => byFirst.get(branch.parent_branch ?? 0);
  const current = branches.find((branch) => branch.current);
  if (!current) return [];

  const playedTo = new Map<Branch, number>();
  for (let [branch, seq]: [Branch | undefined, number] = [current, head]; branch; ) {
    playedTo.set(branch, seq);
    [branch, seq] = [parentOf(branch), branch.parent];
  }
  // A branch is listed after its parent, so the parent's depth and parting are known by then.
  const rows = new Map<Branch | undefined, BranchRow>();
  const depthIn = (branch: Branch | undefined, seq: number) => {
    const row = rows.get(branch);
    return row ? row.to - (row.tip - seq) : 0;
  };
  for (const branch of branches) {
    const fork = depthIn(parentOf(branch), branch.parent);
    const played = playedTo.get(branch);
    const from =
      played === undefined
        ? Math.min(fork, rows.get(parentOf(branch))?.from ?? 0)
        : fork + played - branch.first + 1;
    rows.set(branch, { branch, tip: branch.last, from, to: fork + branch.last - branch.first + 1 });
  }
  // A branch whose end was played on from is a part of another line, and is listed only if it has a name.
  const continued = new Set([head, ...branches.map((branch) => branch.parent)]);
  const others = [...rows.values()].filter(
    ({ branch, tip }) => !continued.has(tip) || (branch.name && tip !== head),
  );
  return [
    { branch: current, tip: head, from: 0, to: depthIn(current, head) },
    ...others.sort((a, b) => b.from - a.from || b.tip - a.tip),
  ];
}
