import { api, live, showError } from "../session";
import { Button, Dialog, openDialog, toast } from "../ui";
import { describe, LIBRARY, namesakes, type Saved } from "./saved";

/** Resolves to the id of the one to replace, to null for keeping all, or to undefined if the GM cancels. */
function askWhatToReplace(
  name: string,
  others: Saved[],
  newcomer: Saved,
): Promise<string | null | undefined> {
  return new Promise((resolve) =>
    openDialog((close) => {
      const answer = (choice?: string | null) => () => {
        resolve(choice);
        close();
      };
      const footer = (
        <>
          <Button onClick={answer()}>Cancel</Button>
          <Button kind="primary" type="submit">
            {others.length > 1 ? "Keep all" : "Keep both"}
          </Button>
        </>
      );
      return (
        <Dialog
          title={`${name} is in the library already`}
          onClose={answer()}
          onSubmit={answer(null)}
          footer={footer}
        >
          <p>Replace it, or keep it beside this one? Another GM of this server may have saved it.</p>
          <ul class="bare recruits">
            {others.map((each) => (
              <li key={each.id} class="row">
                <b class="clip">
                  <bdi>{each.name}</bdi>
                </b>
                <span class="grow hint clip">{describe(each, [...others, newcomer])}</span>
                <Button small kind="danger" onClick={answer(each.id)}>
                  Replace
                </Button>
              </li>
            ))}
          </ul>
        </Dialog>
      );
    }),
  );
}

async function save(combatant: string): Promise<string | undefined> {
  const { name, side, sheet = {} } = live.peek().combatants[combatant] ?? {};
  if (name === undefined || side === undefined) return;
  const others = namesakes(name, await api<Saved[]>(LIBRARY));
  const replace =
    others.length > 0 ? await askWhatToReplace(name, others, { id: "", name, side, sheet }) : null;
  if (replace === undefined) return;
  return (await api<Saved>(LIBRARY, { json: { combatant, replace } })).name;
}

export async function saveToLibrary(ids: string[]): Promise<void> {
  const names: string[] = [];
  for (const id of ids) {
    const name = await save(id).catch(showError);
    if (!name) break;
    names.push(name);
  }
  if (names.length > 0) toast(`Saved to the library: ${names.join(", ")}.`);
}
