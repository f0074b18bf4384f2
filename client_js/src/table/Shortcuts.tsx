import { Dialog, shortcuts } from "../ui";
import "./dialogs.css";

const NAMES: Record<string, string> = {
  Mod: /Mac|iP/.test(navigator.platform) ? "⌘" : "Ctrl",
  ArrowLeft: "←",
  ArrowRight: "→",
  ArrowUp: "↑",
  ArrowDown: "↓",
  Escape: "Esc",
};

const formatChord = (chord: string) =>
  chord
    .split(/\+(?=.)/)
    .map((key) => NAMES[key] ?? (key.length === 1 ? key.toUpperCase() : key))
    .join(" ");

export function Shortcuts({ onClose }: { onClose(): void }) {
  const groups = [...new Set(shortcuts.value.map((each) => each.group))];
  return (
    <Dialog wide title="Keyboard shortcuts" onClose={onClose}>
      {/* biome-ignore lint/a11y/noNoninteractiveTabindex: the keyboard must be able to scroll it */}
      <div class="shortcuts" tabIndex={0}>
        {groups.map((group) => (
          <section key={group}>
            <h3 class="eyebrow">{group}</h3>
            <dl>
              {shortcuts.value
                .filter((each) => each.group === group)
                .map(({ keys, label }) => (
                  <div key={label} class="row">
                    <dt class="grow">{label}</dt>
                    <dd>
                      {keys.map((chord) => (
                        <kbd key={chord}>{formatChord(chord)}</kbd>
                      ))}
                    </dd>
                  </div>
                ))}
            </dl>
          </section>
        ))}
      </div>
    </Dialog>
  );
}
