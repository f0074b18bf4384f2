import type { ComponentChildren } from "preact";
import { useState } from "preact/hooks";
import { type Ack, type Command, submit } from "../session";
import { Button, Dialog } from "../ui";

interface Props {
  title: string;
  /** The words on the button that sends it. */
  action: string;
  /** Null when nothing has been changed, so that there is nothing to send. */
  command: Command | null | (() => Command);
  wide?: boolean;
  /** Goes in the footer, before the buttons. */
  extra?: ComponentChildren;
  onDone?(ack: Ack): void;
  onClose(): void;
  children: ComponentChildren;
}

/** A form that ends in one command. If the server refuses it, the form stays open and says why. */
export function CommandDialog({ action, command, extra, onDone, children, ...dialog }: Props) {
  const [problem, setProblem] = useState("");
  const [busy, setBusy] = useState(false);
  const onSubmit = async () => {
    setBusy(true);
    try {
      const ack = command && (await submit(typeof command === "function" ? command() : command));
      if (ack) onDone?.(ack);
      dialog.onClose();
    } catch (error) {
      setProblem((error as Error).message);
      setBusy(false);
    }
  };
  const footer = (
    <>
      {problem && (
        <p class="problem dialog-problem" role="alert">
          {problem}
        </p>
      )}
      {extra}
      <Button onClick={dialog.onClose}>Cancel</Button>
      <Button kind="primary" type="submit" disabled={busy}>
        {action}
      </Button>
    </>
  );
  return (
    <Dialog {...dialog} footer={footer} onSubmit={onSubmit}>
      {children}
    </Dialog>
  );
}
