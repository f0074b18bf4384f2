import { useEffect, useState } from "preact/hooks";
import { Rejected } from "../protocol/messages";

const RETRY_MS = 2000;

/**
 * Asks again whenever `inputs` change, and keeps the last answer up meanwhile. While the server is away, it
 * goes on asking. `problem` is ready to show.
 */
export function useAnswer<T>(fetch: (abort: AbortSignal) => Promise<T>, inputs: unknown[]) {
  const [answer, setAnswer] = useState<T | null>(null);
  const [refusal, setRefusal] = useState<Rejected | null>(null);
  useEffect(() => {
    const stale = new AbortController();
    const attempt = async () => {
      try {
        const value = await fetch(stale.signal);
        if (stale.signal.aborted) return;
        setAnswer(value);
        setRefusal(null);
      } catch (error) {
        if (!(error instanceof Rejected)) throw error;
        if (stale.signal.aborted) return;
        setRefusal(error);
        if (error.code === "unavailable") setTimeout(() => stale.signal.aborted || attempt(), RETRY_MS);
      }
    };
    void attempt();
    return () => stale.abort();
  }, inputs);
  const problem = refusal ? (
    <p class="problem" role="alert">
      {refusal.message}
    </p>
  ) : null;
  return { answer, setAnswer, refusal, problem };
}
