/** What the bars of the tools share. */
import type { Signal } from "@preact/signals";
import type { LucideIcon } from "lucide-preact";
import type { ComponentChildren } from "preact";
import { Button, useWhileMounted } from "../../ui";
import type { Pen } from "../canvas/pen";
import { type Gesture, lazyGesture, type Pointer } from "../input/gesture";
import { toolPreview } from "../model/state";

interface ChoiceProps<T> {
  of: Signal<T>;
  value: NoInfer<T>;
  icon?: LucideIcon;
  label?: string;
  children?: ComponentChildren;
}

export function Choice<T>({ of, value, ...button }: ChoiceProps<T>) {
  const choose = () => {
    of.value = value;
  };
  return <Button small kind="ghost" pressed={of.value === value} onClick={choose} {...button} />;
}

/** A tool whose code is fetched with its bar takes over the board's pointer for as long as that is shown. */
export function useTool(gesture: (start: Pointer) => Gesture, paint: (pen: Pen) => void): void {
  useWhileMounted(() => {
    lazyGesture.value = gesture;
    toolPreview.value = paint;
    return [
      () => {
        lazyGesture.value = toolPreview.value = null;
      },
    ];
  });
}
