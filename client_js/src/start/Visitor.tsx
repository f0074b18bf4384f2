import { ChevronRight } from "lucide-preact";
import { useState } from "preact/hooks";
import { goToTable, knownTables, setHostKey } from "../session";
import { Button } from "../ui";

/** For someone who has no host key: the two ways in. */
export function Visitor({ problem }: { problem: string | undefined }) {
  const [typed, setTyped] = useState("");
  const submit = (event: Event) => {
    event.preventDefault();
    const [, fragment] = typed.trim().split("#");
    if (fragment) location.hash = fragment;
    else setHostKey(typed.trim());
    setTyped("");
  };
  return (
    <section class="visitor stack">
      <h2>Come to play?</h2>
      <p class="muted">
        Open the link that your GM sent. To host a fight, open the link that <code>fraylog serve</code>{" "}
        printed when it started.
      </p>
      <form class="row" onSubmit={submit}>
        <input
          type="password"
          required
          autocomplete="off"
          aria-label="A link or the host key"
          placeholder="Or paste a link or the host key"
          value={typed}
          onInput={(event) => setTyped(event.currentTarget.value)}
        />
        <Button kind="primary" type="submit">
          Enter
        </Button>
      </form>
      {problem && (
        <p class="problem" role="alert">
          {problem}
        </p>
      )}
    </section>
  );
}

/** The tables at which this browser has sat. */
export function KnownTables({ except }: { except: string[] }) {
  const tables = knownTables().filter((table) => !except.includes(table.token));
  if (tables.length === 0) return null;
  return (
    <section>
      <h2>Tables you have joined</h2>
      <ul class="bare fights">
        {tables.map(({ token, name, who }) => (
          <li key={token}>
            <button type="button" class="fight" onClick={() => goToTable(token)}>
              <span class="grow">
                <b class="clip">{name}</b>
                <small>as {who}</small>
              </span>
              <ChevronRight size={18} aria-hidden="true" />
            </button>
          </li>
        ))}
      </ul>
    </section>
  );
}
