/** A sheet as it is read at a glance. */
import type { Data } from "../protocol/messages";
import { isRecord } from "../protocol/patch";
import { type Ruleset, resolveRef, type Schema } from "../session/ruleset";
import { fieldsOf, inWords, same, titleOf } from "./schema";
import "./forms.css";

interface Props {
  sheet: Data;
  rules: Ruleset;
}

/** Whether the field is a list of named paragraphs, and nothing else. */
function holdsOnlyTexts({ items }: Schema, rules: Ruleset): boolean {
  return same(Object.keys((items && resolveRef(items, rules).properties) || {}), ["name", "text"]);
}

/** Whether the field is as it starts. A record's default is not in its schema, but those of its own fields are. */
function isUsual(value: unknown, field: Schema, rules: Ruleset): boolean {
  const fields = resolveRef(field, rules).properties;
  return fields && isRecord(value) && field.default === undefined
    ? Object.entries(value).every(([key, each]) => same(each, fields[key]?.default))
    : same(value, field.default);
}

const unusualFields = (sheet: Data, rules: Ruleset) =>
  fieldsOf(resolveRef(rules.sheet, rules)).filter(
    ([key, field]) => key in sheet && !isUsual(sheet[key], field, rules) && !holdsOnlyTexts(field, rules),
  );

export const isBlank = (sheet: Data, rules: Ruleset) => unusualFields(sheet, rules).length === 0;

/** What sets this sheet apart from an ordinary, unequipped human's. */
export function SheetSummary({ sheet, rules }: Props) {
  const unusual = unusualFields(sheet, rules);
  return (
    <dl class="traits">
      {unusual.map(([key, field]) => (
        <div key={key}>
          <dt>{field.title ?? titleOf(key)}</dt> <dd>{inWords(sheet[key], field, rules)}</dd>
        </div>
      ))}
    </dl>
  );
}

/** An item's fields that are not as they start, such as "to hit 4, damage 1d6+2". */
function figuresOf(item: Data, schema: Schema, rules: Ruleset): string {
  const record = (schema.anyOf ?? [schema])
    .map((each) => resolveRef(each, rules))
    .find((each) => each.properties);
  return fieldsOf(record ?? {})
    .filter(
      ([key, field]) =>
        key in item && !["name", "text", "type"].includes(key) && !same(item[key], field.default),
    )
    .map(([key, field]) => {
      const [value, title] = [item[key], (field.title ?? titleOf(key)).toLowerCase()];
      if (isRecord(value)) return `${title} (${figuresOf(value, field, rules)})`;
      return value === true ? title : `${title} ${inWords(value, field, rules)}`;
    })
    .join(" · ");
}

/** The figures of the sheet's attacks and other named items, so that the GM can check them. */
export function SheetItems({ sheet, rules }: Props) {
  const lines = fieldsOf(resolveRef(rules.sheet, rules))
    .flatMap(([key, field]) =>
      (Array.isArray(sheet[key]) ? sheet[key].filter(isRecord) : []).map((item) => ({
        name: item.name,
        figures: figuresOf(item, field.items || {}, rules),
      })),
    )
    .filter(({ name, figures }) => name && figures);
  if (lines.length === 0) return null;
  return (
    <ul class="bare sheet-texts">
      {lines.map(({ name, figures }, index) => (
        <li key={index}>
          <b>{String(name)}</b> <span class="hint">{figures}</span>
        </li>
      ))}
    </ul>
  );
}

/** What the sheet's lists hold as text, which the GM plays by hand. */
export function SheetTexts({ sheet, rules }: Props) {
  const texts = fieldsOf(resolveRef(rules.sheet, rules)).flatMap(([key, field]) => {
    const items = Array.isArray(sheet[key]) ? sheet[key].filter(isRecord) : [];
    return holdsOnlyTexts(field, rules) ? items : items.filter((each) => each.text);
  });
  if (texts.length === 0) return null;
  return (
    <section class="sheet-texts" aria-label="Not automatic">
      <h3 class="eyebrow">Not automatic</h3>
      {texts.map(({ name, text }, index) => (
        <p key={index} dir="auto">
          <b>{String(name)}.</b> {String(text ?? "")}
        </p>
      ))}
    </section>
  );
}
