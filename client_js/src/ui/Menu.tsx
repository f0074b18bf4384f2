import type { LucideIcon } from "lucide-preact";
import type { ComponentChildren } from "preact";
import { useId, useRef } from "preact/hooks";
import { Button, type ButtonProps } from "./Button";

const MARGIN_PX = 6;
const STEPS: Record<string, number> = { ArrowDown: 1, ArrowUp: -1 };

interface Props extends Pick<ButtonProps, "icon" | "label" | "kind" | "small" | "class"> {
  /** The words on the button, if it has any. */
  text?: ComponentChildren;
  children: ComponentChildren;
}

/** A button that opens a list of `MenuItem`s, which an `<hr />` can divide. */
export function Menu({ text, children, ...button }: Props) {
  const id = useId();
  const list = useRef<HTMLDivElement>(null);
  const items = () => [...(list.current?.querySelectorAll<HTMLElement>("button:enabled") ?? [])];

  const toggle = (event: MouseEvent) => {
    event.preventDefault();
    const menu = list.current;
    if (!menu?.togglePopover()) return;
    const from = (event.currentTarget as HTMLElement).getBoundingClientRect();
    const below = from.bottom + MARGIN_PX;
    const top = below + menu.offsetHeight < innerHeight ? below : from.top - MARGIN_PX - menu.offsetHeight;
    menu.style.top = `${Math.max(MARGIN_PX, top)}px`;
    menu.style.left = `${Math.max(MARGIN_PX, from.right - menu.offsetWidth)}px`;
    items()[0]?.focus();
  };

  const step = (event: KeyboardEvent) => {
    if (event.key === "Tab") list.current?.hidePopover();
    const by = STEPS[event.key];
    if (!by) return;
    event.preventDefault();
    const all = items();
    all.at((all.indexOf(document.activeElement as HTMLElement) + by) % all.length)?.focus();
  };

  return (
    <>
      <Button {...button} aria-haspopup="menu" popovertarget={id} onClick={toggle}>
        {text}
      </Button>
      <div
        ref={list}
        id={id}
        class="menu"
        popover="auto"
        role="menu"
        aria-label={button.label}
        onKeyDown={step}
      >
        {children}
      </div>
    </>
  );
}

interface ItemProps {
  icon?: LucideIcon;
  danger?: boolean;
  disabled?: boolean;
  onClick(): void;
  children: ComponentChildren;
}

export function MenuItem({ icon: Icon, danger, disabled, onClick, children }: ItemProps) {
  const choose = (event: MouseEvent) => {
    (event.currentTarget as HTMLElement).closest<HTMLElement>("[popover]")?.hidePopover();
    onClick();
  };
  return (
    <button type="button" role="menuitem" class={danger ? "danger" : ""} disabled={disabled} onClick={choose}>
      {Icon && <Icon size={17} aria-hidden="true" />}
      {children}
    </button>
  );
}
