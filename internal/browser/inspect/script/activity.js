// These functions run in the page, so each stands alone.

/** Notes changes, and short timers: a page that answers after a delay is not yet at rest. */
function watchActivity() {
  /** @type {Activity} */
  const activity = { timers: new Set(), lastChange: performance.now() };
  Object.defineProperty(window, '__qagenActivity', { value: activity });
  new MutationObserver(() => { activity.lastChange = performance.now(); })
    .observe(document, { subtree: true, childList: true, characterData: true, attributes: true });
  const { setTimeout: start, clearTimeout: clear } = window;
  // A longer timer more likely takes a message away than brings one; a longer chain is a polling loop.
  const longestMs = 1200;
  const longestChain = 3;
  let chain = 0;
  Object.assign(window, {
    /** @type {(handler: TimerHandler, ms?: number, ...rest: unknown[]) => number} */
    setTimeout(handler, ms, ...rest) {
      if (typeof handler !== 'function') return start(handler, ms, ...rest);
      const link = chain + 1;
      const id = start(() => {
        activity.timers.delete(id);
        chain = link;
        start(() => { chain = 0; });
        handler.apply(window, rest);
      }, ms);
      if (link <= longestChain && !(Number(ms) > longestMs)) activity.timers.add(id);
      return id;
    },
    /** @param {number} id */
    clearTimeout(id) {
      activity.timers.delete(id);
      clear(id);
    },
  });
}

/** Waits a moment, and then says what the document is busy with, or ''. */
async function activityOf() {
  const quietMs = 30;
  await new Promise((resolve) => setTimeout(resolve, quietMs));
  const activity = window.__qagenActivity;
  if (document.readyState === 'loading') return 'the document is loading';
  if (activity?.timers.size) return 'a timer is running';
  if ([...document.querySelectorAll('[aria-busy="true"]')].some((element) => element.checkVisibility())) return 'an element is marked as busy';
  const ending = document.getAnimations().some((animation) =>
    animation.playState === 'running' && Number(animation.effect?.getComputedTiming().endTime) <= 1000);
  return ending || (activity && performance.now() - activity.lastChange < quietMs) ? 'changes' : '';
}
