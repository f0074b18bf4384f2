import { Ellipsis, Eye, EyeOff, Hand, Pencil, Plus, Swords, X } from "lucide-preact";
import { Avatar, HealthBar } from "../combatants/Avatar";
import { titleOf } from "../forms";
import {
  type CombatantView,
  canControl,
  combatants,
  isGm,
  listNames,
  may,
  ruleset,
  seats,
  select,
  selected,
  send,
  sendAll,
} from "../session";
import { Button } from "../ui";
import { CombatantMenu } from "./CombatantMenu";
import { type Ids, openAddItems, openOverride, openSheetEditor } from "./open";
import { SheetButtons } from "./SheetButtons";
import { SheetDetails } from "./SheetDetails";
import "./sheet.css";

function Amounts({ ids, type }: { ids: Ids; type: "harm" | "heal" }) {
  const verb = type === "harm" ? "Harm" : "Heal";
  return (
    <div class={`amounts ${type}`}>
      <span title={titleOf(ruleset.value?.harm_unit ?? "")}>{verb}</span>
      {ruleset.value?.harm_amounts.map((amount) => (
        <Button
          key={amount}
          small
          aria-label={`${verb} ${amount}`}
          onClick={() => sendAll(ids.map((combatant) => ({ type, combatant, amount })))}
        >
          {amount}
        </Button>
      ))}
      <Button
        small
        kind="plain"
        icon={Ellipsis}
        label={`${verb} by another amount`}
        onClick={() => openOverride(verb, ids)}
      />
    </div>
  );
}

function subtitle({ side, seat, status, health, alias }: CombatantView): string {
  const player = seats.value[seat ?? ""]?.name;
  return [side, status || health, player && `played by ${player}`, alias && `seen as ${alias}`]
    .filter(Boolean)
    .join(" · ");
}

/** The selected combatant, or what can be done to several at once. */
export function SheetPanel() {
  const [id, ...rest] = selected.value;
  const first = combatants.value[id ?? ""];
  if (!id || !first) {
    return (
      <section class="sheet nobody" aria-label="Sheet">
        <p class="empty">Select a combatant to see its sheet.</p>
      </section>
    );
  }
  const ids: Ids = [id, ...rest];
  const single = rest.length === 0;
  const mine = ids.every(canControl);
  const canOverride = mine && isGm.value;
  const waiting = ids.filter((each) => may(each, "bring_in"));
  const hidden = ids.every((each) => combatants.value[each]?.hidden);
  return (
    <section class="sheet" aria-label="Sheet">
      <div class="sheet-head">
        <Avatar of={first} />
        <div class="grow">
          <h2 class="clip">{listNames(ids)}</h2>
          <p class="hint">{single ? subtitle(first) : `${ids.length} selected`}</p>
        </div>
        {mine && <CombatantMenu ids={ids} />}
        <Button icon={X} label="Close the sheet" onClick={() => select([])} />
      </div>
      {single && <HealthBar of={first} />}
      {/* biome-ignore lint/a11y/noNoninteractiveTabindex: the keyboard must be able to scroll it */}
      <div class="sheet-body" tabIndex={0}>
        {canOverride && (
          <div>
            <Amounts ids={ids} type="harm" />
            <Amounts ids={ids} type="heal" />
          </div>
        )}
        {(canOverride || (single && may(id, "update_combatant"))) && (
          <div class="row wrap">
            {single && (
              <Button small icon={Pencil} onClick={() => openSheetEditor(id)}>
                Edit sheet
              </Button>
            )}
            {single &&
              ruleset.value?.compendiums
                .filter((each) => each.field)
                .map((each) => (
                  <Button key={each.id} small icon={Plus} onClick={() => openAddItems(id, each)}>
                    {each.title}
                  </Button>
                ))}
            {canOverride && (
              <>
                <Button small icon={Plus} onClick={() => openOverride("Condition", ids)}>
                  Condition
                </Button>
                <Button
                  small
                  icon={hidden ? Eye : EyeOff}
                  onClick={() =>
                    sendAll(
                      ids.map((combatant) => ({ type: "update_combatant", combatant, hidden: !hidden })),
                    )
                  }
                >
                  {hidden ? "Reveal" : "Hide"}
                </Button>
              </>
            )}
          </div>
        )}
        {waiting.length > 0 && (
          <Button
            icon={Swords}
            onClick={() => sendAll(waiting.map((combatant) => ({ type: "bring_in", combatant })))}
          >
            Bring into the fight
          </Button>
        )}
        {single && may(id, "claim") && (
          <Button icon={Hand} onClick={() => send({ type: "claim", combatant: id })}>
            Play this combatant
          </Button>
        )}
        {single && mine && ruleset.value?.has_sheet_buttons && <SheetButtons key={id} id={id} of={first} />}
        {single && <SheetDetails id={id} of={first} canOverride={canOverride} />}
      </div>
    </section>
  );
}
