import { useState } from "preact/hooks";
import { type Answer, ask, type Estimate, sideColour, view } from "../session";
import { roundName } from "../timeline/line";
import { shownSeq } from "../timeline/navigation";
import { Button, Dialog, useAnswer } from "../ui";
import "./forecast.css";

const FIGHTS = [1000, 10_000];

/** A sample can show that something is rare, and never that it is impossible. */
function percent(share: number): string {
  return share < 0.005 ? "<1%" : share > 0.995 ? ">99%" : `${Math.round(share * 100)}%`;
}

function Bar({ name, colour, estimate }: { name: string; colour: string; estimate: Estimate }) {
  const { value, low, high } = estimate;
  return (
    <li class="estimate">
      <bdi class="clip">{name}</bdi>
      <span class="estimate-bar" aria-hidden="true">
        <i style={{ width: `${value * 100}%`, background: colour }} />
        <u style={{ left: `${low * 100}%`, width: `${(high - low) * 100}%` }} />
      </span>{" "}
      <b>{percent(value)}</b>{" "}
      <span class="hint">
        {Math.floor(low * 100)}–{Math.ceil(high * 100)}
      </span>
    </li>
  );
}

export function Forecast({ onClose }: { onClose(): void }) {
  const [from] = useState({ seq: shownSeq(), view: view.peek() });
  const [fights, setFights] = useState(FIGHTS[0] ?? 0);
  // The figures from the most fights so far. They stay when the GM stops, and until a new run has played more.
  const [answer, setAnswer] = useState<Answer<"forecast"> | null>(null);
  const [done, setDone] = useState(0);
  const onProgress = (soFar: Answer<"forecast">) => {
    setDone(soFar.fights);
    setAnswer((shown) => (shown && shown.fights > soFar.fights ? shown : soFar));
  };
  const { problem } = useAnswer(
    async (abort) => {
      setDone(0);
      if (fights)
        await ask({ type: "forecast", seq: from.seq, fights, interim: true }, { abort, onProgress });
    },
    [fights],
  );
  const running = done < fights && !problem;
  const footer = running ? (
    <>
      <progress class="grow" aria-label="Fights played" max={fights} {...(done > 0 && { value: done })} />
      <Button onClick={() => setFights(0)}>Stop</Button>
    </>
  ) : (
    FIGHTS.filter((each) => each !== fights && each > (answer?.fights ?? 0)).map((each) => (
      <Button key={each} onClick={() => setFights(each)}>
        Play {each.toLocaleString("en")} fights
      </Button>
    ))
  );
  const colourOf = (id: string) => sideColour(from.view.combatants[id]?.side ?? "");
  return (
    <Dialog title="How is this likely to end?" footer={footer} onClose={onClose}>
      <p class="muted">
        The fight is played out many times from the moment on screen ({roundName(from.view).toLowerCase()}),
        with default feats and other dice.
      </p>
      {problem}
      {answer?.rounds.high === 0 && <p>This fight is already decided.</p>}
      {answer && answer.rounds.high > 0 && (
        <>
          <section aria-label="Chance to win">
            <h3 class="eyebrow">Chance to win</h3>
            <ul class="bare">
              {answer.sides.map(({ side, wins }) => (
                <Bar key={side} name={side} colour={sideColour(side)} estimate={wins} />
              ))}
              {answer.undecided.value > 0 && (
                <Bar name="nobody" colour="var(--muted)" estimate={answer.undecided} />
              )}
            </ul>
          </section>
          <section aria-label="Chance to fall">
            <h3 class="eyebrow">Chance to fall</h3>
            <ul class="bare">
              {answer.falls
                .filter(({ combatant }) => !from.view.combatants[combatant]?.out)
                .map(({ combatant, name, falls }) => (
                  <Bar key={combatant} name={name} colour={colourOf(combatant)} estimate={falls} />
                ))}
            </ul>
          </section>
          <p>
            It lasts about <b>{answer.rounds.value.toFixed(1)} more rounds</b>{" "}
            <span class="hint">
              ({answer.rounds.low.toFixed(1)}–{answer.rounds.high.toFixed(1)})
            </span>
            .
          </p>
          <p class="hint">
            From {answer.fights.toLocaleString("en")} fights. The whiskers and ranges are 95% intervals.
          </p>
        </>
      )}
    </Dialog>
  );
}
