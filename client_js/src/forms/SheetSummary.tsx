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
