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
