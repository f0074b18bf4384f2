import type { LucideIcon } from "lucide-preact";
import type { ComponentProps } from "preact";

export interface ButtonProps extends Omit<ComponentProps<"button">, "class" | "icon" | "label"> {
  kind?: "primary" | "plain" | "ghost" | "danger";
  small?: boolean;
  icon?: LucideIcon;
  /** The name and tooltip of a button that shows only its icon. */
  label?: string;
  /** For a button that stays on or off. */
  pressed?: boolean;
  class?: string;
}

export function Button({
  kind,
  small,
  icon: Icon,
  label,
  pressed,
  class: extra,
  children,
  ...rest
}: ButtonProps) {
  const look = kind ?? (children ? "plain" : "ghost");
  const classes = ["button", look, small && "small", !children && "icon-only", extra];
  return (
    <button
      type="button"
      class={classes.filter(Boolean).join(" ")}
      aria-label={label}
      title={label}
      aria-pressed={pressed}
      {...rest}
    >
      {Icon && <Icon size={small ? 15 : 18} aria-hidden="true" />}
      {children}
    </button>
  );
}
