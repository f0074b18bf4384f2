const MOST_BARS = 16;
const TOO_RARE = 0.001;

/** A chance in whole percent, which never rounds the possible to 0% or the uncertain to 100%. */
export function percent(chance: number): string {
  if (chance > 1e-12 && chance < 0.005) return "<1%";
  if (chance >= 0.995 && chance < 1 - 1e-12) return ">99%";
  return `${Math.round(chance * 100)}%`;
}

export interface Bar {
  first: number;
  last: number;
  label: string;
  chance: number;
}

/** The amounts above 0 as a few bars of equal width, without the ends that are too rare to draw. */
export function bars(damage: [amount: number, chance: number][]): Bar[] {
  const harmful = damage.filter(([amount]) => amount > 0);
  const likeliest = Math.max(...harmful.map(([, chance]) => chance));
  const amounts = harmful.filter(([, chance]) => chance > likeliest * TOO_RARE).map(([amount]) => amount);
  if (amounts.length === 0) return [];
  const least = Math.min(...amounts);
  const span = Math.max(...amounts) - least + 1;
  const width = Math.ceil(span / MOST_BARS);
  return Array.from({ length: Math.ceil(span / width) }, (_, index) => {
    const first = least + index * width;
    const last = first + width - 1;
    const chance = harmful.reduce(
      (sum, [amount, p]) => (amount >= first && amount <= last ? sum + p : sum),
      0,
    );
    return { first, last, label: width === 1 ? String(first) : `${first} to ${last}`, chance };
  });
}
