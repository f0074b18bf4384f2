import type { ComponentChildren } from "preact";
import { useState } from "preact/hooks";
import { Button } from "./Button";
import { Dialog } from "./Dialog";
import { describeProblem, Problem } from "./problems";

interface Props {
  title: string;
  /** The words on the button that runs it, and on the one that does not. */
  action: string;
  back?: string;
  /** Closes the dialog itself, if it should close. */
  run(): Promise<unknown>;
  disabled?: boolean;
  wide?: boolean | undefined;
  /** Goes in the footer, before the buttons. */
  extra?: ComponentChildren;
  onClose(): void;
  children: ComponentChildren;
}

/** A form that ends in a request. If the server refuses it, the form stays open and says why. */
export function FormDialog({ action, back = "Cancel", run, disabled, extra, children, ...dialog }: Props) {
  const [problem, setProblem] = useState("");
  const [busy, setBusy] = useState(false);
  const onSubmit = async () => {
    setBusy(true);
    setProblem("");
    await run().catch((error: Error) => setProblem(error.message));
    setBusy(false);
  };
  const footer = (
    <>
      {problem && (
        <p class="problem dialog-problem" role="alert">
          {describeProblem(problem)}
        </p>
      )}
      {extra}
      <Button onClick={dialog.onClose}>{back}</Button>
      <Button kind="primary" type="submit" disabled={busy || disabled}>
        {action}
      </Button>
    </>
  );
  return (
    <Dialog {...dialog} footer={footer} sent={busy} onSubmit={onSubmit}>
      <Problem value={problem}>{children}</Problem>
    </Dialog>
  );
}
