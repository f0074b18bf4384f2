import { useState } from "preact/hooks";
import { titleOf } from "../forms/schema";
import { combatants, nameOf, send, targetField } from "../session";
import { Button } from "../ui";
import { targetChoices } from "./people";
import { useUsable } from "./useUsable";

/** The dock while no fight is under way: potions, first aid and the like, which happen at once. */
export function BetweenFights({ actor }: { actor: string }) {
  const [picked, setPicked] = useState("");
  const [target, setTarget] = useState(actor);
  const own = combatants.value[actor];
  const offers = useUsable(actor).map((feat) => {
    const name = feat.name ?? feat.type;
    return { feat, title: titleOf(name), uses: own?.uses?.find((each) => each.name === name) };
  });
  if (offers.length === 0) return null;

  const chosen = offers.find((each) => each.title === picked);
  const field = targetField(chosen?.feat.type);
  const use = async (event: Event) => {
    event.preventDefault();
    const aim = field ? { [field]: field === "targets" ? [target] : target } : {};
    if (await send({ type: "perform", combatant: actor, feat: { ...chosen?.feat, ...aim } })) setPicked("");
  };
  return (
    <form class="dock settled" aria-label="Between fights" onSubmit={use}>
      <div class="dock-head">
        <h2 class="clip grow">{nameOf(actor)}</h2>
      </div>
      <div class="dock-body">
        <fieldset class="feat-types" aria-label="What to use">
          {offers.map(({ title, uses }) => (
            <Button
              key={title}
              small
              pressed={title === picked}
              disabled={uses?.left === 0}
              onClick={() => setPicked(title === picked ? "" : title)}
            >
              {uses ? `${title} ${uses.left}/${uses.of}` : title}
            </Button>
          ))}
        </fieldset>
        {field && (
          <label class="field">
            <span>On whom</span>
            <select value={target} onChange={(event) => setTarget(event.currentTarget.value)}>
              {targetChoices(actor, [actor]).map(({ value, label }) => (
                <option key={value} value={value}>
                  {label}
                </option>
              ))}
            </select>
          </label>
        )}
      </div>
      {chosen && (
        <div class="dock-foot">
          <Button kind="primary" class="grow" type="submit">
            Use {chosen.title} now
          </Button>
        </div>
      )}
    </form>
  );
}
