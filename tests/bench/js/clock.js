// The first call loads code, which would come between the two readings.
performance.now();
const ORIGIN_MS = Number(process.hrtime.bigint()) / 1e6 - performance.now();

/** On a clock that all processes share. */
export const nowMs = () => ORIGIN_MS + performance.now();
