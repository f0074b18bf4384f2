export const withMinus = (value: number) => String(value).replace("-", "−");

/** With its sign either way, as an amount that is added. */
export const withSign = (value: number) => (value > 0 ? `+${value}` : withMinus(value));
