const SIGNS: Record<string, string> = { "+": "1", "-": "-1" };

/** The faces in "7, 4" or "+ - 0", or null if something in it is no face. */
export function readFaces(text: string): number[] | null {
  const words = text
    .replaceAll("−", "-")
    .split(/[\s,;]+/)
    .filter(Boolean)
    .map((word) => SIGNS[word] ?? word);
  return words.every((word) => /^[+-]?\d{1,5}$/.test(word)) ? words.map(Number) : null;
}

/** What to type for a roll with this notation, whose next die has these sides. */
export function facesHint(notation: string, sides: number | "F"): string {
  if (sides === "F") return "each die: + 0 or -";
  if (sides === 100) return "1 to 100; 00 is 100";
  return /^1?d\d+([+-]\d+)?$/.test(notation) ? `1 to ${sides}` : "each die, with spaces between";
}

/** The faces by roll, without the rolls that have none. */
export const withFaces = (typed: Record<string, number[]>) =>
  Object.fromEntries(Object.entries(typed).filter(([, faces]) => faces.length > 0));
