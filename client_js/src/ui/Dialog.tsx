import { X } from "lucide-preact";
import { type ComponentChildren, createContext } from "preact";
import { useContext, useId, useLayoutEffect, useRef } from "preact/hooks";
import { Button } from "./Button";
import { raiseToasts } from "./toasts";

interface Props {
  title: string;
  onClose(): void;
  /** Makes the dialog a form, which Enter or a `type="submit"` button sends. */
  onSubmit?(): void;
  footer?: ComponentChildren;
  wide?: boolean;
  children: ComponentChildren;
}

/** Notices that every dialog shows too, because a modal makes the rest of the page inert. */
export const DialogNotices = createContext<ComponentChildren>(null);

/** A modal that is open while it is mounted. */
export function Dialog({ title, onClose, onSubmit, footer, wide, children }: Props) {
  const ref = useRef<HTMLDialogElement>(null);
  const heading = useId();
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
  return (
    <dialog ref={ref} class={wide ? "dialog wide" : "dialog"} aria-labelledby={heading} onClose={onClose}>
      <form onSubmit={submit}>
        <h2 id={heading}>{title}</h2>
        <div class="dialog-body">{children}</div>
        {footer && <div class="dialog-footer">{footer}</div>}
        <Button class="dialog-close" icon={X} label="Close" onClick={onClose} />
        {useContext(DialogNotices)}
      </form>
    </dialog>
  );
}
