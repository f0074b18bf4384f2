import { inWords, same, titleOf } from "../forms/schema";
import { type Data, nameOf, resolveRef, ruleset, type Schema, targetsOf } from "../session";

export function featSchema(type: unknown): Schema {
  const rules = ruleset.value;
  const feat = rules?.feats.find((each) => each.type === type);
  return rules && feat ? resolveRef(feat.schema, rules) : {};
}

/** The fields of a feat that are not at their defaults, each in a word or two. */
function unusualFields(feat: Data): string[] {
  const rules = ruleset.value ?? { $defs: {} };
  return Object.entries(featSchema(feat.type).properties ?? {})
    .filter(
      ([key, field]) =>
        key in feat && !/^(type|name|targets?|at)$/.test(key) && !same(feat[key], field.default),
    )
    .map(([key, field]) => {
      const words = inWords(feat[key], field, rules);
      const label = (field.title ?? titleOf(key)).toLowerCase();
      // A choice explains itself, and a figure does not.
      const isWord =
        typeof feat[key] === "string" && field["x-offers"] !== "saves" && !/^[\d-]|^d\d/.test(words);
      return feat[key] === true ? label : isWord ? words : `${label} ${words}`;
    });
}

/** What an act does, such as "harm, amount 3d6, circle, size 6". */
const effectOf = (act: Data) => unusualFields(act).join(", ");

/** Whether a named feat, such as a potion, differs from all of that name on the sheet. */
export function isOffSheet(feat: Data, sheet: Data = {}): boolean {
  const acts = (sheet.acts ?? []) as Data[];
  const effect = effectOf(feat);
  const isThis = (act: Data) => act.name === feat.name && effectOf({ ...act, type: feat.type }) === effect;
  return feat.type === "act" && !acts.some(isThis);
}

/** A feat in a few words, such as "Attack Hans (missile)". A named one says what it does only `inFull`. */
export function describeFeat(feat: Data, inFull = false): string {
  const isAttack = feat.type === "attack";
  const named = !isAttack && typeof feat.name === "string" && feat.name !== "";
  const targets = targetsOf(feat).map(nameOf).join(", ");
  const unusual = named && !inFull ? [] : unusualFields(feat);
  if (isAttack && feat.name) unusual.unshift(String(feat.name));
  const title = titleOf(String(named ? feat.name : feat.type));
  // Of the types of feat, only an attack is sure to read as a verb with its target after it.
  const [head, notes] =
    named && targets
      ? [`${title} on ${targets}`, unusual]
      : isAttack
        ? [`${title} ${targets}`.trim(), unusual]
        : [title, [targets, ...unusual].filter(Boolean)];
  return notes.length > 0 ? `${head} (${notes.join(", ")})` : head;
}
