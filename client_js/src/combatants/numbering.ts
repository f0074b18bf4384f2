const LONGEST_NAME = 80;

/** `count` names that nobody has yet: Goblin, Goblin 2, Goblin 3. */
export function freeNames(name: string, count: number, taken: string[]): string[] {
  const used = new Set(taken);
  const names: string[] = [];
  for (let number = 1; names.length < count; number++) {
    const suffix = number === 1 ? "" : ` ${number}`;
    const numbered = name.slice(0, LONGEST_NAME - suffix.length) + suffix;
    if (!used.has(numbered)) names.push(numbered);
  }
  return names;
}
