import { nameOf, sideViews } from "../session";
import { Checkbox } from "../ui";
import "./dialogs.css";

interface Props {
  offered: string[];
  ticked: string[];
  onChange(ticked: string[]): void;
}

/** Combatants to tick, one by one or a side at a time. */
export function CombatantChecklist({ offered, ticked, onChange }: Props) {
  const tick = (ids: string[], checked: boolean) =>
    onChange(offered.filter((id) => (ids.includes(id) ? checked : ticked.includes(id))));
  return (
    <div class="checklist">
      {sideViews.value.map((side) => {
        const ids = side.combatants.filter((id) => offered.includes(id));
        return (
          ids.length > 0 && (
            <fieldset key={side.name} aria-label={side.name}>
              <Checkbox
                label={`All of ${side.name}`}
                checked={ids.every((id) => ticked.includes(id))}
                onChange={(checked) => tick(ids, checked)}
              />
              {ids.map((id) => (
                <Checkbox
                  key={id}
                  label={nameOf(id)}
                  checked={ticked.includes(id)}
                  onChange={(checked) => tick([id], checked)}
                />
              ))}
            </fieldset>
          )
        );
      })}
    </div>
  );
}
