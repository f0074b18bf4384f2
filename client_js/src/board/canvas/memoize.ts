const MAX_KEPT = 2000;

/** `work`, done once for each text. Splitting a name into letters costs more than painting it. */
export function memoize<T>(work: (text: string) => T): (text: string) => T {
  const kept = new Map<string, T>();
  return (text) => {
    if (kept.size > MAX_KEPT) kept.clear();
    const result = kept.get(text) ?? work(text);
    kept.set(text, result);
    return result;
  };
}
