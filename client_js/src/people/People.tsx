import { Crown, EllipsisVertical, Eye, Link, Send, UserRound, UserX, X } from "lucide-preact";
import { useState } from "preact/hooks";
import { live, type SeatView, seat, seats, send, status, tableLink, token } from "../session";
import { Button, confirm, Dialog, Menu, MenuItem } from "../ui";
import { LinkControls, useLinks } from "./links";
import { openInvite } from "./open";

const viewAs = (who: string) => open(tableLink(token.peek(), { as: who }), "_blank", "noopener");

async function remove(id: string, name: string): Promise<void> {
  const text =
    "Their own link stops working, and their combatants go back to you. To keep them from joining again, renew the players' link.";
  if (await confirm({ title: `Remove ${name}?`, text, action: "Remove", danger: true }))
    await send({ type: "remove_seat", seat: id });
}

async function promote(id: string, name: string): Promise<void> {
  const text = "They will see every secret, and can do all that you can.";
  if (await confirm({ title: `Make ${name} a GM?`, text, action: "Make a GM" }))
    await send({ type: "set_role", seat: id, role: "gm" });
}

function SeatCombatants({ id, name }: { id: string; name: string }) {
  const all = Object.entries(live.value.combatants);
  const others = all.filter(([, each]) => each.seat !== id);
  return (
    <div class="row wrap">
      {all.map(
        ([combatant, each]) =>
          each.seat === id && (
            <Button
              key={combatant}
              small
              label={`Take ${each.name} back`}
              onClick={() => send({ type: "assign", combatant, seat: null })}
            >
              <bdi>{each.name}</bdi>
              <X size={14} aria-hidden="true" />
            </Button>
          ),
      )}
      {others.length > 0 && (
        <Menu small text="Hand over…" kind="ghost" label={`Hand over to ${name}`}>
          {others.map(([combatant, each]) => (
            <MenuItem key={combatant} onClick={() => send({ type: "assign", combatant, seat: id })}>
              {each.name} <span class="hint">{seats.value[each.seat ?? ""]?.name ?? each.side}</span>
            </MenuItem>
          ))}
        </Menu>
      )}
    </div>
  );
}

function Person({ id, person, party }: { id: string; person: SeatView; party: ReturnType<typeof useLinks> }) {
  const { links, bases, renew } = party;
  const [linking, setLinking] = useState(false);
  const { name, role } = person;
  const online = status.value.online.includes(id);
  const first = id === "gm";
  const own = first ? links?.gm : links?.seats[id];
  const consequence =
    id === seat.value
      ? "This tab stays in; any other is cut off."
      : `${name} is cut off until you send the new one.`;
  return (
    <li class="tile stack">
      <div class="tile-head">
        {role === "gm" ? <Crown size={22} aria-hidden="true" /> : <UserRound size={22} aria-hidden="true" />}
        <div class="grow">
          <h3 class="clip">
            <bdi>{name}</bdi>
          </h3>
          <p class="hint">
            {role === "gm" ? "Runs the game" : "Player"} ·{" "}
            <span class={online ? "here" : ""}>{id === seat.value ? "you" : online ? "online" : "away"}</span>
          </p>
        </div>
        {role === "player" && (
          <Button small icon={Eye} label={`View as ${name}`} onClick={() => viewAs(id)}>
            View as
          </Button>
        )}
        <Menu icon={EllipsisVertical} label={`More for ${name}`}>
          <MenuItem icon={Link} onClick={() => setLinking(!linking)}>
            Personal link
          </MenuItem>
          {role === "player" && (
            <MenuItem icon={Crown} onClick={() => promote(id, name)}>
              Make a second GM…
            </MenuItem>
          )}
          {role === "gm" && !first && (
            <MenuItem icon={UserRound} onClick={() => send({ type: "set_role", seat: id, role: "player" })}>
              Make a player again
            </MenuItem>
          )}
          {!first && (
            <MenuItem danger icon={UserX} onClick={() => remove(id, name)}>
              Remove from the table…
            </MenuItem>
          )}
        </Menu>
      </div>
      {role === "player" && <SeatCombatants id={id} name={name} />}
      {linking && own && (
        <>
          <p class="hint">
            Whoever opens this link sits down as {name}. It is for another device, or a lost seat.
          </p>
          <LinkControls
            what={name}
            url={tableLink(own, {}, bases[0]?.url)}
            onRenew={() => renew(id, consequence)}
          />
        </>
      )}
    </li>
  );
}

export function People({ onClose }: { onClose(): void }) {
  const party = useLinks();
  const footer = (
    <>
      <Button icon={Eye} onClick={() => viewAs("spectator")}>
        View as spectator
      </Button>
      <Button kind="primary" icon={Send} onClick={openInvite}>
        Invite
      </Button>
    </>
  );
  return (
    <Dialog title="People" footer={footer} onClose={onClose}>
      {party.problem}
      <ul class="bare stack">
        {Object.entries(seats.value).map(([id, person]) => (
          <Person key={id} id={id} person={person} party={party} />
        ))}
      </ul>
      {status.value.watchers > 0 && <p class="hint">And {status.value.watchers} watching.</p>}
    </Dialog>
  );
}
