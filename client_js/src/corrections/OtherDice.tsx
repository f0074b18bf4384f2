import { FacesField } from "../dice/FacesField";
import { withMinus } from "../dice/signs";
import { titleOf } from "../forms";
import type { Card, View } from "../session";

/** The rolls on the GM's cards, each with the name of its check and the card's target. */
export function rollsOn(cards: Card[]) {
  return cards.flatMap(({ checks = [], kind, target }) =>
    checks.flatMap(({ name, rolls }) =>
      rolls.flatMap(({ id, roller = "", notation, faces }) =>
        id && faces.length > 0
          ? { id, roller, target, notation, faces, name: kind === "initiative" ? kind : name }
          : [],
      ),
    ),
  );
}

interface Props {
  cards: Card[];
  views: View[];
  typed: Record<string, number[]>;
  onChange(typed: Record<string, number[]>): void;
}

/** A field for each roll that the cards show. */
export function OtherDice({ cards, views, typed, onChange }: Props) {
  const nameIn = (id: string) => views.map((view) => view.combatants[id]?.name).find(Boolean) ?? "someone";
  return (
    <>
      <p class="hint">Type other faces for a roll, each die by itself. All other dice stay as they fell.</p>
      {rollsOn(cards).map(({ id, roller, target, name, notation, faces }) => (
        <FacesField
          key={id}
          name={titleOf(name)}
          notation={notation}
          about={`for ${nameIn(roller)}${target && target !== roller ? `, against ${nameIn(target)}` : ""}`}
          placeholder={`was ${faces.map(withMinus).join(" ")}`}
          onChange={(entered) => onChange({ ...typed, [id]: entered })}
        />
      ))}
    </>
  );
}
