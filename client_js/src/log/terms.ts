import type { TermView } from "../session/types.gen";

export const signed = (value: number) => String(value).replace("-", "−");

/** "dexterity 5 + melee 4 − wounds 1", with a word for terms that the viewer may not know. */
export function sumOf(terms: TermView[], secret: boolean): string {
  const parts = terms.map(({ label, value }, index) =>
    index === 0 ? `${label} ${signed(value)}` : `${value < 0 ? "−" : "+"} ${label} ${Math.abs(value)}`,
  );
  if (secret) parts.push(parts.length > 0 ? "+ something secret" : "something secret");
  return parts.join(" ");
}
