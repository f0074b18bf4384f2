import type { ComponentChildren } from "preact";
import { useState } from "preact/hooks";
import {
  connectionState,
  goToTable,
  join,
  type KnownTable,
  knownTables,
  type Lobby,
  route,
  token,
} from "../session";
import { Button, Logo, parseProblem } from "../ui";
import "./entry.css";

export function EntryCard({ title, children }: { title: string; children: ComponentChildren }) {
  return (
    <main class="door">
      <div class="door-card stack">
        <Logo size={56} />
        <h1 dir="auto">{title}</h1>
        {children}
      </div>
    </main>
  );
}

export function Join({ lobby }: { lobby: Lobby }) {
  const [name, setName] = useState("");
  const [sent, setSent] = useState<Lobby | null>(null);
  // A renewed invitation is another link, so a seat is also known by its table, its id and its name.
  const isHere = (table: KnownTable) =>
    table.name === lobby.name &&
    lobby.seats.some(({ seat, name }) => seat === table.seat && name === table.who);
  const held = knownTables().filter((table) => table.invitation === token.value || isHere(table));
  const namesake = lobby.seats.find(({ seat }) => seat === lobby.taken_by);
  const gone = route.value.lostSeat;
  const lost = lobby.seats.filter(
    (seat) => seat !== namesake && seat.seat !== gone?.seat && !held.some((table) => table.who === seat.name),
  );

  if (lobby.waiting) {
    return (
      <EntryCard title={lobby.name}>
        <p role="status">The GM has been asked to give you your seat back.</p>
        <Button onClick={() => join({})}>Cancel</Button>
      </EntryCard>
    );
  }
  const submit = (event: Event) => {
    event.preventDefault();
    setSent(lobby);
    join({ name: name.trim() });
  };
  return (
    <EntryCard title={lobby.name}>
      {gone?.seat ? (
        <>
          <p role="status">
            The seat of {gone.who} has a new link, perhaps because it was taken up on another device.
          </p>
          <Button kind="primary" onClick={() => join({ name: gone.who, claim: gone.seat ?? "" })}>
            I am {gone.who}
          </Button>
        </>
      ) : (
        <p class="muted">You are invited to a fight.</p>
      )}
      {held.map((table) => (
        <Button key={table.token} kind="primary" onClick={() => goToTable(table.token)}>
          Continue as {table.who}
        </Button>
      ))}
      <form class="stack" onSubmit={submit}>
        <label class="field">
          <span>Your name</span>
          <input
            required
            maxLength={80}
            pattern=".*\S.*"
            autocomplete="nickname"
            dir="auto"
            value={name}
            onInput={(event) => setName(event.currentTarget.value)}
          />
        </label>
        {lobby.problem && (
          <p class="problem" role="alert">
            {parseProblem(lobby.problem).text}
          </p>
        )}
        {namesake && (
          <Button kind="primary" onClick={() => join({ name: namesake.name, claim: namesake.seat })}>
            I am {namesake.name}
          </Button>
        )}
        <Button
          kind={held.length > 0 || gone || namesake ? "plain" : "primary"}
          type="submit"
          disabled={sent === lobby}
        >
          Join the table
        </Button>
      </form>
      {connectionState.value === "offline" && (
        <p class="problem" role="status">
          The server does not answer. Still trying.
        </p>
      )}
      {lost.length > 0 && (
        <div class="stack door-seats">
          <p class="hint">Been here before? Ask the GM for your seat back.</p>
          <div class="row wrap">
            {lost.map((seat) => (
              <Button key={seat.seat} small onClick={() => join({ name: seat.name, claim: seat.seat })}>
                I am {seat.name}
              </Button>
            ))}
          </div>
        </div>
      )}
    </EntryCard>
  );
}
