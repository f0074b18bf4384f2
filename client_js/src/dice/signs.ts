export const signed = (value: number) => String(value).replace("-", "−");

/** With its sign either way, as an amount that is added. */
export const added = (value: number) => (value > 0 ? `+${value}` : signed(value));
