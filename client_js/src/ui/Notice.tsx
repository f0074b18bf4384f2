import type { LucideIcon } from "lucide-preact";
import type { ComponentChildren } from "preact";

export function Notice({
  icon: Icon,
  look = "",
  children,
}: {
  icon: LucideIcon;
  look?: string;
  children: ComponentChildren;
}) {
  return (
    <div class={`notice ${look}`}>
      <Icon size={18} aria-hidden="true" />
      {children}
    </div>
  );
}
