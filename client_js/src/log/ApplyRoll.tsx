import { Droplet, HeartPulse } from "lucide-preact";
import { type Card, canAct, isGm, lineup, listNames, nameOf, selected, sendAll } from "../session";
import { Button, Menu, MenuItem } from "../ui";

const MOST = 100_000;

/** What a plain roll came to, in the chat or from a button. A roll that succeeds or fails has no amount. */
export function amountOn({ checks = [], undone }: Card): number {
  const [{ name, total, verdict } = { name: "" }, ...others] = checks;
  const amount = name === "roll" && !verdict && !undone && others.length === 0 ? Number(total) : 0;
  return Number.isInteger(amount) && amount > 0 && amount <= MOST ? amount : 0;
}

/** Lets the GM take a roll as harm or healing for the selection. */
export function ApplyRoll({ amount }: { amount: number }) {
  if (!isGm.value || !canAct.value) return null;
  const ids = selected.value;
  const apply = (type: "harm" | "heal", by: number, to = ids) =>
    sendAll(to.map((combatant) => ({ type, combatant, amount: by })));
  if (ids.length === 0) {
    return (
      <div class="row card-apply">
        <Menu small icon={Droplet} text="Harm…" label={`Harm someone by ${amount}`}>
          {lineup.value.map((id) => (
            <MenuItem key={id} onClick={() => apply("harm", amount, [id])}>
              {nameOf(id)}
            </MenuItem>
          ))}
        </Menu>
      </div>
    );
  }
  const names = listNames(ids);
  const half = Math.floor(amount / 2);
  return (
    <div class="row card-apply">
      <Button small icon={Droplet} label={`Harm ${names} by ${amount}`} onClick={() => apply("harm", amount)}>
        <span class="clip">Harm {names}</span>
      </Button>
      <Button
        small
        label={`Harm ${names} by half: ${half}`}
        disabled={!half}
        onClick={() => apply("harm", half)}
      >
        Half
      </Button>
      <Button
        small
        kind="plain"
        icon={HeartPulse}
        label={`Heal ${names} by ${amount}`}
        onClick={() => apply("heal", amount)}
      />
    </div>
  );
}
