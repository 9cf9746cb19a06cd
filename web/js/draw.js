// When to draw. State lives in plain objects; whoever changes some calls `redraw`.

let paint = () => {};
let due = false;

/** @param {() => void} painter */
export function drawWith(painter) {
  paint = painter;
  redraw();
}

export function redraw() {
  if (due) return;
  due = true;
  queueMicrotask(() => {
    due = false;
    paint();
  });
}

/**
 * Follows an element's width, so that a drawing can be laid out for it and its text never has to scale.
 * Give `ref` to the element, and read `width`.
 */
export function ruler() {
  const observer = new ResizeObserver(([{ contentRect }]) => {
    const width = Math.floor(contentRect.width);
    if (width === 0 || width === measure.width) return;
    measure.width = width;
    requestAnimationFrame(redraw); // to change heights inside the observer's own round is an error
  });
  const measure = {
    width: 320,
    /** False until the element has been in the page; `width` is then a guess. */
    known: false,
    /** @param {Element} element */
    ref(element) {
      observer.disconnect();
      observer.observe(element);
      // Once the drawing is whole, so that one layout serves every ruler.
      queueMicrotask(() => {
        Object.assign(measure, { known: true, width: element.clientWidth || measure.width });
        redraw();
      });
    },
  };
  return measure;
}
