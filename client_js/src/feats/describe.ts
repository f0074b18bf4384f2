import { inWords, same, titleOf } from "../forms/schema";
import { type Data, nameOf, resolve, ruleset, type Schema, targetsOf } from "../session";

export function featSchema(type: unknown): Schema {
  const rules = ruleset.value;
  const feat = rules?.feats.find((each) => each.type === type);
  return rules && feat ? resolve(feat.schema, rules) : {};
}

/** A feat in a few words, such as "Attack Hans (missile)". */
export function describeFeat(feat: Data): string {
  const rules = ruleset.value ?? { $defs: {} };
  const named = typeof feat.name === "string";
  const targets = targetsOf(feat).map(nameOf).join(", ");
  const unusual = Object.entries(named ? {} : (featSchema(feat.type).properties ?? {}))
    .filter(
      ([key, field]) => key in feat && !/^(type|targets?)$/.test(key) && !same(feat[key], field.default),
    )
    .map(([key, field]) => {
      const words = inWords(feat[key], field, rules);
      const label = (field.title ?? titleOf(key)).toLowerCase();
      return feat[key] === true ? label : typeof feat[key] === "string" ? words : `${label} ${words}`;
    });
  const parts = [titleOf(String(named ? feat.name : feat.type)), named && targets && "on", targets];
  return parts.filter(Boolean).join(" ") + (unusual.length > 0 ? ` (${unusual.join(", ")})` : "");
}

/** Lets a field such as `weapon` suggest the names in the sheet's `weapons`. */
export function suggesting(schema: Schema, sheet: Data = {}): Schema {
  const fields = Object.entries(schema.properties ?? {}).map(([key, field]) => {
    const items = sheet[`${key}s`];
    if (!Array.isArray(items)) return [key, field];
    return [key, { ...field, examples: items.map((item) => inWords(item, {}, { $defs: {} })) }];
  });
  return { ...schema, properties: Object.fromEntries(fields) };
}
