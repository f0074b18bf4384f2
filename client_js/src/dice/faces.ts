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

/**
 * The same for a roll with this notation. A d100 can be typed as its two dice: "40 7", "7 40" and "4 7" are 47.
 * More than that gives null.
 */
export function readRoll(text: string, notation: string): number[] | null {
  const faces = readFaces(text);
  if (!faces || faces.length < 2 || !/^1?d(100|%)([+-]\d+)?$/i.test(notation)) return faces;
  const found = /^\W*(?:(\d)0?[\s,;]+(\d)|(\d)[\s,;]+(\d)0)\W*$/.exec(text);
  // "4 10" may be 40 or 14, as some dice show 10 in place of 0.
  if (!found || found[4] === "1" || text.includes("-")) return null;
  return [Number(`${found[1] ?? found[4]}${found[2] ?? found[3]}`) || 100];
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
