import { X } from "lucide-preact";
import { type ComponentChildren, createContext } from "preact";
import { useContext, useId, useLayoutEffect, useRef, useState } from "preact/hooks";
import { Button } from "./Button";
import { raiseToasts } from "./toasts";
import { useEdits } from "./useEdits";

interface Props {
  title: string;
  onClose(): void;
  /** Makes the dialog a form, which Enter or a `type="submit"` button sends. */
  onSubmit?(): void;
  /** The form has been sent, so closing it loses nothing. */
  sent?: boolean;
  footer?: ComponentChildren;
  wide?: boolean;
  children: ComponentChildren;
}

/** Notices that every dialog shows too, because a modal makes the rest of the page inert. */
export const DialogNotices = createContext<ComponentChildren>(null);

/** A modal that is open while it is mounted. Esc and the close button ask before they drop a form's edits. */
export function Dialog({ title, onClose, onSubmit, sent, footer, wide, children }: Props) {
  const ref = useRef<HTMLDialogElement>(null);
  const body = useRef<HTMLDivElement>(null);
  const heading = useId();
  const isEdited = useEdits(body, Boolean(onSubmit) && !sent);
  const [asking, setAsking] = useState(false);
  useLayoutEffect(() => {
    const dialog = ref.current;
    dialog?.showModal();
    raiseToasts();
    // Closing, unlike removing, gives the focus back to where it was.
    return () => dialog?.close();
  }, []);
  const submit = (event: Event) => {
    event.preventDefault();
    if (event.target === event.currentTarget) onSubmit?.();
  };
  const askToClose = () => (isEdited() ? setAsking(true) : onClose());
  const cancel = (event: Event) => {
    // A file input in the form also sends this event, when its chooser is dismissed.
    if (event.target !== event.currentTarget || !event.cancelable) return;
    event.preventDefault();
    askToClose();
  };
  const closed = () => {
    if (!ref.current?.isConnected || !isEdited()) return onClose();
    // A browser does not let a page refuse Esc twice in a row.
    ref.current.showModal();
    setAsking(true);
  };
  const keepEditing = () => setAsking(false);
  return (
    <>
      <dialog
        ref={ref}
        class={wide ? "dialog wide" : "dialog"}
        aria-labelledby={heading}
        onCancel={cancel}
        onClose={closed}
      >
        <form onSubmit={submit}>
          <h2 id={heading}>{title}</h2>
          <div ref={body} class="dialog-body">
            {children}
          </div>
          {footer && <div class="dialog-footer">{footer}</div>}
          <Button class="dialog-close" icon={X} label="Close" onClick={askToClose} />
          {useContext(DialogNotices)}
        </form>
      </dialog>
      {asking && (
        <Dialog
          title="Discard your changes?"
          onClose={keepEditing}
          footer={
            <>
              <Button onClick={keepEditing}>Keep editing</Button>
              <Button kind="danger" onClick={onClose}>
                Discard
              </Button>
            </>
          }
        >
          <p>What you have changed here is not saved.</p>
        </Dialog>
      )}
    </>
  );
}
