// Runs in the page before its own code: notes when Python answers, and clicks as a reader would.

new MutationObserver(() => {
  if (document.body.dataset.state === "ready") window.readyAt ??= performance.now();
}).observe(document, { subtree: true, attributeFilter: ["data-state"] });

const part = (id) => document.querySelector(`[data-testid="${id}"]`);

/** Resolves once the page has done what the button asks, and has drawn the result. */
function press(id) {
  const start = performance.now();
  return new Promise((resolve, reject) => {
    const timer = setTimeout(() => reject(new Error(`nothing was drawn after "${id}"`)), 20_000);
    const marks = new PerformanceObserver(settle);
    const changes = new MutationObserver(settle);
    function settle() {
      const drawn = performance.getEntriesByName("drawn").at(-1)?.startTime >= start;
      if (!drawn || "busy" in document.body.dataset) return;
      clearTimeout(timer);
      marks.disconnect();
      changes.disconnect();
      resolve();
    }
    marks.observe({ type: "mark" });
    changes.observe(document.body, { attributeFilter: ["data-busy"] });
    part(id).click();
  });
}

// A task queued from a frame's callback runs once that frame is painted.
const painted = () => new Promise((resolve) => requestAnimationFrame(() => setTimeout(resolve)));

/** Milliseconds from each click to the paint after it, stepping through case after case. */
window.timeClicks = async (count) => {
  const times = [];
  while (times.length < count) {
    // A reader's clicks fall anywhere within a frame.
    await new Promise((resolve) => setTimeout(resolve, 30 + (times.length % 17)));
    const start = performance.now();
    await press(part("outcome").dataset.value === "running" ? "step" : "next-case");
    await painted();
    times.push(performance.now() - start);
  }
  return times;
};

window.runCases = async (count) => {
  for (let done = 0; done < count; done++) {
    if (part("outcome").dataset.value === "running") await press("finish");
    await press("next-case");
  }
};
