// What can only be learned by being there before the page's own scripts: closed shadow roots, click
// listeners, and the timers and windows that an action starts. Nothing here reads the page.
const hooks = { shadowRoots: new WeakMap(), clickable: new WeakSet(), watch: null };
{
  // A proxy keeps the native function's name, length and source text, which some pages check.
  const wrap = (hooks.wrap = (owner, name, apply) => (owner[name] = new Proxy(owner[name], { apply })));
  const CLICKS = new Set(["click", "dblclick", "mousedown", "mouseup", "pointerdown", "pointerup"]);

  // For events that do not leave their shadow root.
  const inEveryRoot = [];
  hooks.inEveryRoot = (type, listener) => {
    inEveryRoot.push([type, listener]);
    addEventListener(type, listener, true);
  };

  wrap(Element.prototype, "attachShadow", (native, host, args) => {
    const root = Reflect.apply(native, host, args);
    for (const [type, listener] of inEveryRoot) root.addEventListener(type, listener, true);
    hooks.shadowRoots.set(host, root);
    return root;
  });

  wrap(EventTarget.prototype, "addEventListener", (native, target, args) => {
    if (CLICKS.has(args[0]) && target instanceof Element) hooks.clickable.add(target);
    return Reflect.apply(native, target, args);
  });

  wrap(window, "open", (native, self, args) => {
    const opened = Reflect.apply(native, self, args);
    if (hooks.watch && !["_self", "_top", "_parent"].includes(args[1])) hooks.watch.opensWindow = true;
    return opened;
  });

  // A short timer set during an action is probably its debounce or its delayed effect. One set by an
  // older timer is a loop that was already running, and so is a chain that keeps renewing itself.
  const LONGEST_TIMER = 1200, LONGEST_CHAIN = 3;
  // Most long timers only hide a message, and to wait for them all would slow every click. One that looks as if it
  // sends is waited for, and so is one that ends an `await` or an offer to undo. What any other sends is asked about
  // when it comes.
  const LONGEST_SENDING_TIMER = 10_000;
  const SENDS = /\bfetch\(|\.(send|sendBeacon|post|put|patch|ajax|mutate|submit|requestSubmit)\(|\b(save|send|commit)\w*\(|^function \(\) \{ \[native code\]/;
  let running = null;
  hooks.isPrompted = () => Boolean(hooks.watch) && (running ? running.watch === hooks.watch : window.event instanceof UIEvent || /^(submit|change)$/.test(window.event?.type));
  hooks.setTimeout = setTimeout.bind(window);
  wrap(window, "setTimeout", (native, self, [callback, delay = 0, ...rest]) => {
    if (typeof callback !== "function") return native(callback, delay);
    const watch = hooks.watch;
    const depth = running ? (running.watch === watch ? running.depth + 1 : Infinity) : 1;
    const id = native(function (...args) {
      running = { watch, depth };
      try {
        return Reflect.apply(callback, this, args);
      } finally {
        running = null;
        watch?.timers.delete(id);
        watch?.longTimers.delete(id);
      }
    }, delay, ...rest);
    if (watch && depth <= LONGEST_CHAIN && delay <= watch.patience * LONGEST_TIMER) watch.timers.add(id);
    else if (depth <= LONGEST_CHAIN && delay <= LONGEST_SENDING_TIMER && hooks.isPrompted()) {
      watch.longTimers.add(id);
      if (SENDS.test(Function.prototype.toString.call(callback))) watch.onSendingTimer?.();
    }
    return id;
  });
  wrap(window, "clearTimeout", (native, self, [id]) => {
    hooks.watch?.timers.delete(id);
    hooks.watch?.longTimers.delete(id);
    return native(id);
  });
}
