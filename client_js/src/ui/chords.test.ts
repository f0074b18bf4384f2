import { expect, test } from "vitest";
import { chordsOf } from "./chords";

test.each([
  ["US", "Z", "KeyZ", "ctrl shift", ["mod+shift+z"]],
  ["US", "?", "Slash", "shift", ["?"]],
  ["US", "ArrowLeft", "ArrowLeft", "alt", ["alt+arrowleft"]],
  ["US", "-", "Minus", "ctrl", ["mod+-"]],
  ["German", "z", "KeyY", "ctrl", ["mod+z"]],
  ["Russian", "я", "KeyZ", "ctrl", ["mod+я", "mod+z"]],
  ["Russian", "Т", "KeyN", "shift", ["shift+т", "shift+n"]],
  ["Russian", "ъ", "BracketRight", "", ["ъ", "]"]],
  ["Russian", ".", "Slash", "", [".", "/"]],
  ["French", "à", "Digit0", "", ["à", "0"]],
  ["German on Windows", "[", "Digit8", "ctrl alt AltGraph", ["["]],
  ["German on Linux", "]", "Digit9", "AltGraph", ["]"]],
  ["German on a Mac", "[", "Digit5", "alt", ["["]],
  ["Polish", "ń", "KeyN", "AltGraph", ["alt+ń", "alt+n"]],
])("on a %s layout, %s at %s with '%s' is %j", (_, key, code, held, chords) => {
  const has = (name: string) => held.split(" ").includes(name);
  const modifiers = { shiftKey: has("shift"), ctrlKey: has("ctrl"), altKey: has("alt"), metaKey: false };
  expect(chordsOf({ key, code, ...modifiers, getModifierState: has })).toEqual(chords);
});
