/** Reads a key press as a chord such as "mod+shift+z", on any keyboard layout. */

type Press = Pick<
  KeyboardEvent,
  "key" | "code" | "shiftKey" | "ctrlKey" | "metaKey" | "altKey" | "getModifierState"
>;

const US_SIGNS: Record<string, string> = { BracketLeft: "[", BracketRight: "]", Slash: "/" };

/** What the same key types on a US keyboard, for the keys that shortcuts use. */
function usKey({ code, shiftKey }: Press): string | undefined {
  if (code === "Slash" && shiftKey) return "?";
  return /^(?:Key|Digit)(.)$/.exec(code)?.[1] ?? US_SIGNS[code];
}

function chord(press: Press, key: string): string {
  const isSign = /^[^\p{L}\d]$/u.test(key);
  const alt = press.altKey || press.getModifierState("AltGraph");
  // Shift and AltGr are how many layouts type a sign. Windows reports AltGr as Ctrl and Alt, and a Mac as Alt.
  if (isSign && alt && key === press.key) return key;
  const shift = press.shiftKey && /^\p{L}+$/u.test(key);
  const held = [(press.ctrlKey || press.metaKey) && "Mod", alt && "Alt", shift && "Shift"];
  return [...held.filter(Boolean), key].join("+").toLowerCase();
}

/** The chord that was typed and then, where the layout types no Latin letter there, that of the key's place. */
export function chordsOf(press: Press): string[] {
  // A Russian layout has its full stop and comma where "/" and "?" are.
  const isForeign = /[^ -~]/.test(press.key) || (press.code === "Slash" && /[.,]/.test(press.key));
  const placed = isForeign && usKey(press);
  return [press.key, ...(placed ? [placed] : [])].map((key) => chord(press, key));
}
