import { useRef } from "preact/hooks";
import { Board } from "../board";
import { FeatDock } from "../feats/FeatDock";
import { Strip } from "../history/Strip";
import { Log } from "../log/Log";
import { Roster } from "../roster/Roster";
import { aiming, lineup, reveal, select, selected } from "../session";
import { SheetPanel } from "../sheet/SheetPanel";
import { keepFocusIn, tab, useShortcut, useWhileMounted } from "../ui";
import { Announcer, useAttention } from "./attention";
import { Latest } from "./Latest";
import { NextButton } from "./NextButton";
import { Notices } from "./Notices";
import { Tabs } from "./Tabs";
import { TopBar } from "./TopBar";
import "./table.css";
import "./next.css";
import "./narrow.css";

function selectNeighbour(step: number): void {
  const ids = lineup.value;
  const from = ids.indexOf(selected.value[0] ?? "");
  const id = ids.at(from < 0 ? Math.min(step, 0) : (from + step) % ids.length);
  if (!id) return;
  select([id]);
  reveal(id);
}

export function Table() {
  useAttention();
  const root = useRef<HTMLDivElement>(null);
  useWhileMounted(() => (root.current ? [keepFocusIn(root.current)] : []));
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
    <div ref={root} class="tabletop" data-tab={tab}>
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
