import type { ComponentChildren } from "preact";
import { type Ack, type Command, submit } from "../session";
import { FormDialog } from "../ui";

interface Props {
  title: string;
  /** The words on the button that sends it. */
  action: string;
  /** Null when nothing has been changed, so that there is nothing to send. */
  command: Command | null | (() => Command);
  wide?: boolean;
  /** Goes in the footer, before the buttons. */
  extra?: ComponentChildren;
  /** Is run in place of sending the command. */
  instead?(): void;
  onDone?(ack: Ack): void;
  onClose(): void;
  children: ComponentChildren;
}

/** A form that ends in one command. */
export function CommandDialog({ command, instead, onDone, ...dialog }: Props) {
  const run = async () => {
    if (instead) return instead();
    const ack = command && (await submit(typeof command === "function" ? command() : command));
    if (ack) onDone?.(ack);
    dialog.onClose();
  };
  return <FormDialog {...dialog} run={run} />;
}
