/** What the replay ends with: who won, the damage, each player's luck, and the least likely rolls. */
import { X } from "lucide-preact";
import { type FightSummary, type PlayerLuck, type Recording, sideColour } from "../session";
import { seek } from "../timeline/navigation";
import { Button } from "../ui";
import { rarityOf } from "./rareRolls";

const figure = (amount: number | null) => amount ?? <span class="muted">secret</span>;

function Outcome({ summary, title, unit }: { summary: FightSummary; title: string; unit: string }) {
  const { result, rounds, combatants } = summary;
  return (
    <section>
      <h3>
        {title}
        <bdi>{result}</bdi>
        {rounds > 0 && `, after ${rounds} ${rounds > 1 ? "rounds" : "round"}`}
      </h3>
      <table>
        <caption class="hint">Dealt and taken: {unit}.</caption>
        <thead>
          <tr>
            {["Combatant", "At the end", "Hits", "Dealt", "Taken"].map((heading) => (
              <th key={heading} class="eyebrow">
                {heading}
              </th>
            ))}
          </tr>
        </thead>
        <tbody>
          {combatants.map(({ name, side, state, hits, misses, dealt, taken }, index) => (
            <tr key={index}>
              <th scope="row" style={{ color: sideColour(side) }}>
                <bdi>{name}</bdi>
              </th>
              <td>{state}</td>
              <td>
                {hits} of {hits + misses}
              </td>
              <td>{figure(dealt)}</td>
              <td>{figure(taken)}</td>
            </tr>
          ))}
        </tbody>
      </table>
    </section>
  );
}

function Luck({ name, rolls, beat }: PlayerLuck) {
  return (
    <li class="luck">
      <bdi class="clip">{name}</bdi>
      <span class="luck-bar" aria-hidden="true">
        <i
          class={beat < 0.5 ? "bad" : undefined}
          style={{ left: `${100 * Math.min(beat, 0.5)}%`, width: `${100 * Math.abs(beat - 0.5)}%` }}
        />
      </span>
      <span>
        <b>{Math.round(100 * beat)}%</b>{" "}
        <span class="hint">in {rolls === 1 ? "1 roll" : `${rolls} rolls`}</span>
      </span>
    </li>
  );
}

export function Summary({ recording, onClose }: { recording: Recording; onClose(): void }) {
  const { summaries, luck, rare_rolls, harm_unit, chances, tells_all, credit } = recording;
  const show = (seq: number) => {
    onClose();
    void seek(seq);
  };
  return (
    // biome-ignore lint/a11y/noNoninteractiveTabindex: the keyboard must be able to scroll it
    <section class="summary" aria-label="Summary" tabIndex={0}>
      <Button class="summary-close" icon={X} label="Close the summary" onClick={onClose} />
      {summaries.map((summary, index) => (
        <Outcome
          key={index}
          summary={summary}
          title={summaries[1] ? `Fight ${index + 1}: ` : ""}
          unit={harm_unit}
        />
      ))}
      {luck.length > 0 && (
        <section>
          <h3>Luck</h3>
          <p class="hint">
            How many of all possible rolls their dice beat, on average. Chance alone gives 50%.
          </p>
          <ul class="bare">
            {luck.map((each) => (
              <Luck key={each.name} {...each} />
            ))}
          </ul>
        </section>
      )}
      {rare_rolls.length > 0 && (
        <section>
          <h3>The least likely rolls</h3>
          {rare_rolls.map((roll, index) => (
            <button key={index} type="button" class="rare-roll" onClick={() => show(roll.seq)}>
              <b>{roll.text}.</b> {rarityOf(roll)}
            </button>
          ))}
        </section>
      )}
      <p class="hint">
        {tells_all ? "The GM tells all in this replay." : "This replay holds only what spectators saw."}
        {!chances && !tells_all && " It shows chances to win only if every sheet is open."} Rules: {credit}.
      </p>
    </section>
  );
}
