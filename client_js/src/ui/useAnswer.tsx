import { useEffect, useState } from "preact/hooks";
import { Rejected } from "../protocol/messages";

/** Asks again whenever `inputs` change, and keeps the last answer up meanwhile. `problem` is ready to show. */
export function useAnswer<T>(fetch: (abort: AbortSignal) => Promise<T>, inputs: unknown[]) {
  const [answer, setAnswer] = useState<T | null>(null);
  const [refusal, setRefusal] = useState("");
  useEffect(() => {
    const stale = new AbortController();
    fetch(stale.signal).then(
      (value) => {
        if (stale.signal.aborted) return;
        setAnswer(value);
        setRefusal("");
      },
      (error) => {
        if (!(error instanceof Rejected)) throw error;
        if (!stale.signal.aborted) setRefusal(error.message);
      },
    );
    return () => stale.abort();
  }, inputs);
  const problem = refusal ? (
    <p class="problem" role="alert">
      {refusal}
    </p>
  ) : null;
  return { answer, setAnswer, problem };
}
