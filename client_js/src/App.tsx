import type { ComponentType } from "preact";
import { Claims } from "./people/Claims";
import { route } from "./session";
import { StartPage } from "./start/StartPage";
import { Pending } from "./table/Pending";
import { TablePage } from "./table/TablePage";
import { DialogNotices, Dialogs, lazy, Toasts } from "./ui";

const CalculatorPage = lazy(async () => (await import("./calculator/CalculatorPage")).CalculatorPage);

/** By the first part of the address's fragment. */
const PAGES = new Map<string, ComponentType>([
  ["table", TablePage],
  ["calculator", CalculatorPage],
]);

export function App() {
  const Page = PAGES.get(route.value.page) ?? StartPage;
  return (
    <DialogNotices.Provider
      value={
        <>
          <Claims />
          <Pending />
        </>
      }
    >
      <Page />
      <Dialogs />
      <Toasts />
    </DialogNotices.Provider>
  );
}
