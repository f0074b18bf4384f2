/** Lays out the branches as rows of a tree whose lines never cross. */
import type { Branch } from "../protocol/types.gen";

export interface BranchRow {
  branch: Branch;
  name: string;
  /** The row of the branch that it leaves. */
  parentRow: number | null;
  /** How many entries lie between the root and its fork, and its end. */
  from: number;
  to: number;
  /** How far along it the line being played goes, if at all. */
  playedTo: number | null;
}

export function layOut(branches: Branch[], head: number): BranchRow[] {
  const children = new Map<number | null, { branch: Branch; name: string }[]>();
  for (const [index, branch] of branches.entries()) {
    const name = branch.name || (index === 0 ? "First line" : `Branch ${index}`);
    if (!children.has(branch.parent_branch)) children.set(branch.parent_branch, []);
    children.get(branch.parent_branch)?.push({ branch, name });
  }
  const rows: BranchRow[] = [];
  // Every undo that is played on from adds a level, so the tree can be too deep to recurse into.
  const stack = (children.get(null) ?? []).map((each) => ({ ...each, parentRow: null as number | null }));
  for (let next = stack.pop(); next; next = stack.pop()) {
    const { branch, parentRow } = next;
    const parent = rows[parentRow ?? -1];
    const from = parent ? depthIn(parent, branch.parent) : 0;
    const row = rows.push({ ...next, from, to: from + branch.last - branch.first + 1, playedTo: null }) - 1;
    const forks = (children.get(branch.first) ?? []).toSorted((a, b) => a.branch.parent - b.branch.parent);
    stack.push(...forks.map((each) => ({ ...each, parentRow: row })));
  }
  let seq = head;
  for (let line = rows.find((each) => each.branch.current); line; line = rows[line.parentRow ?? -1]) {
    line.playedTo = depthIn(line, seq);
    seq = line.branch.parent;
  }
  return rows;
}

const depthIn = (line: BranchRow, seq: number) => line.from + seq - line.branch.first + 1;
