import type { ComponentType } from "preact";
import { Claims } from "./people/Claims";
import { route } from "./session";
import { TablePage } from "./table/TablePage";
import { Dialogs, lazy, Toasts } from "./ui";
import { DialogNotices } from "./ui/Dialog";

const StartPage = lazy(async () => (await import("./start/StartPage")).StartPage);
const CalculatorPage = lazy(async () => (await import("./calculator/CalculatorPage")).CalculatorPage);

/** By the first part of the address's fragment. */
const PAGES = new Map<string, ComponentType>([
  ["table", TablePage],
  ["calculator", CalculatorPage],
]);

export function App() {
  const Page = PAGES.get(route.value.page) ?? StartPage;
  return (
    <DialogNotices.Provider value={<Claims />}>
      <Page />
      <Dialogs />
      <Toasts />
    </DialogNotices.Provider>
  );
}
