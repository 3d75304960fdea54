// The assistant's side of `holding.js`.

/** `binding` names the function that asks the gate. Without one, requests go straight to the wire again. */
api.hold = (binding, holdsOwn) => {
  holding.ask = (binding && window[binding]) || null;
  holding.holdsOwn = holdsOwn;
};

api.watchAndHold = (patience, binding, holdsOwn) => {
  api.watch(patience);
  api.hold(binding, holdsOwn);
  hooks.watch.onSendingTimer = () => holding.ask?.({ timer: true }).catch(() => {});
};

api.decide = (id, goes) => {
  const decide = holding.waiting.get(id);
  decide?.(goes);
  if (hooks.watch) hooks.watch.changedAt = performance.now();
  return Boolean(decide);
};

api.submitAgain = holding.submitAgain;
api.goTo = (address) => location.assign(address);

/** Resolve once the action's long timers have run, or were called off. */
api.outwaitTimers = async () => {
  const watch = hooks.watch;
  while (watch?.longTimers.size && hooks.watch === watch) await new Promise((resume) => hooks.setTimeout(resume, 25));
};
