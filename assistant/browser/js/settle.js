// Watching a document while an action's effects play out.
{
  const QUIET = 24, RESTLESS = 4, LONGEST_WATCH = 40_000;
  const pause = (ms) => new Promise((resume) => hooks.setTimeout(resume, ms));
  const isUndoOffer = (node) => node.isConnected && node.textContent.length < 200 && /undo\b|rückgängig|deshacer|desfazer/i.test(node.textContent);
  const offersUndo = (record) => (record.type === "childList" ? [...record.addedNodes] : [record.target]).some(isUndoOffer);

  /** `patience` scales how long a timer may be and still count as part of the action. */
  api.watch = (patience) => {
    hooks.watch?.end();
    const changes = new WeakMap(), stop = new AbortController(), options = { capture: true, signal: stop.signal };
    const watch = { patience, timers: new Set(), longTimers: new Set(), changedAt: 0, changed: false, leaving: false, opensWindow: false };
    const observer = new MutationObserver((records) => {
      watch.changed = true;
      if (watch.longTimers.size && records.slice(0, 50).some(offersUndo)) watch.onSendingTimer?.();
      for (const target of new Set(records.map((record) => record.target))) {
        // A node that keeps changing is a clock or an animation, and will not stop by being waited for.
        changes.set(target, (changes.get(target) ?? 0) + 1);
        if (changes.get(target) <= RESTLESS) watch.changedAt = performance.now();
      }
    });
    observer.observe(document, { subtree: true, childList: true, attributes: true, characterData: true });
    const noteTarget = (event, target) =>
      hooks.setTimeout(() => (watch.opensWindow ||= target === "_blank" && !event.defaultPrevented));
    addEventListener("beforeunload", () => (watch.leaving = true), options);
    addEventListener("click", (event) => {
      const link = event.composedPath().find((node) => node.href);
      // A download, like a window, starts outside this page and is announced later.
      noteTarget(event, link?.hasAttribute("download") ? "_blank" : link?.target);
    }, options);
    addEventListener("submit", (event) => noteTarget(event, event.target.getAttribute("target")), options);
    watch.since = document.timeline.currentTime;
    watch.end = () => (observer.disconnect(), stop.abort(), (hooks.watch = null));
    hooks.watch = watch;
    hooks.setTimeout(() => hooks.watch === watch && watch.end(), LONGEST_WATCH);
  };

  /** Resolve once the DOM is quiet and the action's timers and transitions are over, or at the ceiling. */
  api.settle = async (ceiling) => {
    if (!hooks.watch) api.watch(0);
    const watch = hooks.watch, start = performance.now();
    const fading = () =>
      document.getAnimations().some((animation) => {
        const isNew = animation.startTime === null || animation.startTime >= watch.since;
        const reveals = !animation.transitionProperty || /opacity|height|visibility|transform/.test(animation.transitionProperty);
        return isNew && reveals && animation.playState === "running" && animation.effect.getComputedTiming().endTime <= 600;
      });
    const busy = () => performance.now() - Math.max(start, watch.changedAt) < QUIET || watch.timers.size || holding.asking || fading();
    do await pause(8);
    while (busy() && !watch.leaving && performance.now() - start < ceiling);
    const { changed, leaving, opensWindow } = watch;
    watch.leaving = watch.opensWindow = false;
    return { changed, leaving, opensWindow };
  };
}
