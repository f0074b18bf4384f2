/** The server starts a refusal with the path of the field at fault, as in "weapons[0].name: …". */
import { createContext } from "preact";

const NAMES_A_FIELD = /^([a-z][\w.[\]]*): (.*)$/s;

/** The latest refusal of the form around it, for the field that it names to show. */
export const Problem = createContext("");

const capitalised = (text: string) => text.charAt(0).toUpperCase() + text.slice(1);

/** The path is empty where no field is named. */
export function parseProblem(message: string): { path: string; text: string } {
  const [, path = "", text = message] = NAMES_A_FIELD.exec(message) ?? [];
  return { path, text: capitalised(text) };
}

/** For showing away from the field: "weapons[0].min_str: …" gives "Weapons 1, min str: …". */
export function describeProblem(message: string): string {
  const { path } = parseProblem(message);
  const words = path
    .replace(/\[(\d+)\]/g, (_, index) => ` ${Number(index) + 1}`)
    .replaceAll("[...]", "")
    .replaceAll(".", ", ")
    .replaceAll("_", " ");
  return capitalised(words) + message.slice(path.length);
}
