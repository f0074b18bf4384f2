import { Map as MapIcon, ScrollText, Swords, UserRound } from "lucide-preact";
import { Board } from "../board";
import { FeatDock } from "../feats/FeatDock";
import { Strip } from "../history/Strip";
import { Log } from "../log/Log";
import { Roster } from "../roster/Roster";
import { aiming, combatants, reveal, select, selected } from "../session";
import { SheetPanel } from "../sheet/SheetPanel";
import { tab, useShortcut } from "../ui";
import { Announcer, useAttention } from "./attention";
import { Latest } from "./Latest";
import { NextButton } from "./NextButton";
import { Notices } from "./Notices";
import { TopBar } from "./TopBar";
import "./table.css";
import "./next.css";
import "./narrow.css";

const TABS = [
  ["board", "Board", MapIcon],
  ["fight", "Fight", Swords],
  ["sheet", "Sheet", UserRound],
  ["log", "Log", ScrollText],
] as const;

function selectNeighbour(step: number): void {
  const ids = Object.keys(combatants.value);
  const from = ids.indexOf(selected.value[0] ?? "");
  const id = ids.at(from < 0 ? Math.min(step, 0) : (from + step) % ids.length);
  if (!id) return;
  select([id]);
  reveal(id);
}

export function Table() {
  useAttention();
  const group = "Combatants";
  useShortcut({ group, keys: ["]"], label: "Select the next combatant", run: () => selectNeighbour(1) });
  useShortcut({ group, keys: ["["], label: "Select the previous combatant", run: () => selectNeighbour(-1) });
  useShortcut({
    group,
    keys: ["Escape"],
    label: "Stop aiming, or select nobody",
    when: () => selected.value.length > 0,
    run: () => {
      if (aiming.value) aiming.value = false;
      else select([]);
    },
  });

  return (
    <div class="tabletop" data-tab={tab}>
      <TopBar />
      <Latest />
      <NextButton />
      <Notices />
      <aside class="panel fight-panel" aria-label="The fight">
        <Roster />
        <FeatDock />
      </aside>
      <main class="stage">
        <div class="stage-board">
          <Board />
        </div>
        <Strip />
      </main>
      <aside class="panel record-panel" aria-label="Sheet and log">
        <SheetPanel />
        <Log />
      </aside>
      <Tabs />
      <Announcer />
    </div>
  );
}

function Tabs() {
  return (
    <nav class="tabs" aria-label="Panels">
      {TABS.map(([key, label, Icon]) => (
        <button
          key={key}
          type="button"
          aria-current={tab.value === key}
          onClick={() => {
            tab.value = key;
          }}
        >
          <Icon size={20} aria-hidden="true" />
          {label}
        </button>
      ))}
    </nav>
  );
}
