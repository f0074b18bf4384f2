import type { RefObject } from "preact";
import { useLayoutEffect, useRef } from "preact/hooks";

/** All that a person can set in a form, as one text. */
function contents(form: HTMLElement): string {
  const controls = form.querySelectorAll<HTMLInputElement>("input, select, textarea, [aria-pressed]");
  return JSON.stringify(
    [...controls].map((each) => [each.value, each.checked, each.getAttribute("aria-pressed")]),
  );
}

/** Returns a function that says whether a person has changed the form. While so, leaving the page asks first. */
export function useEdits(ref: RefObject<HTMLElement | null>, matters: boolean): () => boolean {
  const isChanged = useRef((): boolean => false);
  const isEdited = useRef((): boolean => false);
  isEdited.current = () => matters && isChanged.current();
  useLayoutEffect(() => {
    const form = ref.current;
    if (!form) return;
    const listening = new AbortController();
    const options = { capture: true, signal: listening.signal };
    let untouched = contents(form);
    let touched = false;
    // A form can fill itself in after it opens, so it is read again just before the first change.
    const reread = () => {
      if (!touched) untouched = contents(form);
    };
    const touch = () => {
      touched = true;
    };
    for (const type of ["focusin", "pointerdown", "keydown"]) form.addEventListener(type, reread, options);
    for (const type of ["click", "input"]) form.addEventListener(type, touch, options);
    isChanged.current = () => touched && contents(form) !== untouched;
    addEventListener("beforeunload", (event) => isEdited.current() && event.preventDefault(), options);
    return () => listening.abort();
  }, []);
  return () => isEdited.current();
}
