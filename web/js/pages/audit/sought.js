// Going to a call or a message, which may be folded away or not yet drawn.

import { signal, useComputed } from "@preact/signals";
import { useEffect, useRef } from "preact/hooks";

/** The index of the step to go to, until its row has been reached. */
const sought = signal(/** @type {number | null} */ (null));

/** @param {number | null} step */
export function seek(step) {
  sought.value = step;
}

/** Whether the step to go to is in this range. @param {number} start @param {number} end */
export const useIsSought = (start, end) =>
  useComputed(() => sought.value !== null && start <= sought.value && sought.value < end).value;

/** A ref for a step's row. When it is sought, the row opens and takes the focus. @param {number} step @param {() => unknown} open */
export function useArrival(step, open) {
  const ref = useRef(/** @type {HTMLElement | null} */ (null));
  const isSought = useIsSought(step, step + 1);
  useEffect(() => {
    if (!isSought) return;
    seek(null);
    ref.current?.focus({ preventScroll: true });
    ref.current?.scrollIntoView({ block: "center" });
    open();
  }, [isSought]);
  return ref;
}
