import type { Data } from "../protocol/messages";
import { isRecord } from "../protocol/patch";
import type { Ruleset } from "../session/ruleset";
import { titleOf } from "./schema";
import "./forms.css";

/** Two letters that are no English word, such as "hp". */
const INITIALS = /\b(?!at|by|in|of|on|to|up)[a-z]{2}\b/gi;

export const statLabel = (key: string) => titleOf(key).replace(INITIALS, (letters) => letters.toUpperCase());

export function formatStat(value: unknown, words: Record<string, string> | undefined): string {
  if (Array.isArray(value)) return value.map((each) => formatStat(each, words)).join(", ");
  if (isRecord(value)) {
    return Object.entries(value)
      .map(([key, each]) => `${key.replaceAll("_", " ")} ${formatStat(each, words)}`)
      .join(" · ");
  }
  if (typeof value === "boolean") return value ? "Yes" : "No";
  if (typeof value === "number")
    return words?.[value] ?? String(Math.round(value * 100) / 100).replace("-", "−");
  return String(value ?? "");
}

/** A sheet's derived stats, in the ruleset's own words. */
export function Stats({ stats, rules }: { stats: Data; rules: Pick<Ruleset, "stat_words"> }) {
  return (
    <dl class="stats">
      {Object.entries(stats).map(([key, value]) => {
        const text = formatStat(value, rules.stat_words[key]);
        return (
          text && (
            <div
              key={key}
              class={
                text.length > 11 ? "long" : /\S{10}/.test(text) ? "wide" : text.length > 6 ? "wordy" : ""
              }
            >
              <dt>{statLabel(key)}</dt>
              <dd>{text}</dd>
            </div>
          )
        );
      })}
    </dl>
  );
}
