// Hears a person's own input, in a world that the page's scripts cannot reach. Only this script can report a gesture,
// and only for an event that the browser vouches for. The page's world is asked one thing: what the gesture was on.
(channel, sign) => {
  const SETTLING_MS = 50, REACTION_MS = 200, LEAST_DRAG = 12;
  const EDITING_SHORTCUT = /^([abciuvxyz]|Backspace|Delete|Home|End|Arrow\w+)$/i;
  const BROWSERS_SHORTCUT = /^((Control|Meta)\+(Shift\+)?([cdfhjlnpqrtw\d=+-]|Tab|Page\w+)|(Alt|Meta)\+Arrow\w+|F5|F6|F11|F12)$/i;
  const COMMAND = /^(Enter|Escape|Delete|Backspace|F\d+|Arrow\w+|.)$/u;
  const stopping = new AbortController();
  const tell = (did, facts) => globalThis[channel](JSON.stringify({ ...facts, did, address: window === top ? location.href : "" }));
  const targetOf = (event) => event.composedPath().find((node) => node instanceof Element);

  let reply = null;
  function ask(element, question = {}) {
    reply = null;
    element?.dispatchEvent(new CustomEvent(channel, { composed: true, detail: JSON.stringify(question) }));
    return { seen: JSON.parse(reply) ?? {} };
  }

  // One run of typing in one field. A script can raise a trusted `input` event, so only keys and edits begin a run.
  let typing = null;
  function beginTyping(element, { deletes = false, hasChanged = false } = {}) {
    const { id, text, lines } = ask(element).seen;
    if (!lines) return;
    // A page that has emptied the field has taken its text, as for a recipient's chip.
    if (typing?.id !== id || (typing.text && !text && !hasChanged)) {
      endTyping();
      typing = { element, id, text: hasChanged ? null : text };
      typing.opening = { ...ask(element, { page: true, fields: true }), before: typing.text };
    }
    clearTimeout(typing.timer);
    Object.assign(typing, { deletes, timer: setTimeout(() => (readTyping(), (typing.timer = 0)), SETTLING_MS) });
  }
  function readTyping() {
    const { text } = ask(typing.element).seen;
    if (typeof text !== "string" || text === typing.text || !(text || typing.deletes)) return;
    tell(typing.opening ? "enter" : "amend", { ...typing.opening, id: typing.id, text });
    Object.assign(typing, { text, opening: null });
  }
  function endTyping() {
    if (typing?.timer) clearTimeout(typing.timer), readTyping();
    typing = null;
  }

  let press = null;
  const looksOf = (path) => path.map((element) => `${element.getAttribute("class")} ${element.ariaSelected}`).join();
  function release(event, { isDrop }) {
    const from = press;
    press = null;
    if (isDrop && event.dataTransfer.files.length) return tell("file", {});
    if (!from) return;
    if (Math.hypot(event.clientX - from.at[0], event.clientY - from.at[1]) < LEAST_DRAG) {
      return setTimeout(() => looksOf(from.path) !== from.looks && tell("react", { id: from.id }), REACTION_MS);
    }
    if (!isDrop && String(getSelection())) return tell("highlight", {});
    const at = [event.clientX, event.clientY];
    const under = document.elementsFromPoint(...at).find((element) => !from.path[0].contains(element) && element.textContent !== from.path[0].textContent);
    if (under && !from.path[0].contains(document.elementFromPoint(...at)) || isDrop) tell("drop", ask(under, { at, page: true }));
  }

  const listeners = {
    pointerdown(event) {
      endTyping();
      const path = event.composedPath().filter((node) => node instanceof Element), at = [event.clientX, event.clientY];
      const holdsKey = event.ctrlKey || event.metaKey || event.shiftKey;
      press = null;
      // A link that opens behind the page counts when the user goes there.
      if (event.button > 2 || event.button === 1 || (holdsKey && path.some((element) => element.matches("a[href]")))) return;
      const { seen } = ask(path[0], { at, page: true });
      press = { at, id: seen.id, path: path.slice(0, 4), looks: looksOf(path.slice(0, 4)) };
      tell("click", { seen, right: event.button === 2, holdsKey });
    },
    pointerup: (event) => release(event, { isDrop: false }),
    drop: (event) => release(event, { isDrop: true }),
    dblclick: () => tell("double", {}),
    beforeinput(event) {
      if (!/Paragraph|LineBreak/.test(event.inputType)) beginTyping(targetOf(event), { deletes: event.inputType.startsWith("delete") });
    },
    paste: (event) => beginTyping(targetOf(event)),
    input(event) {
      const element = targetOf(event);
      // What the browser's own pickers set comes as a plain event. So does a tick, which a script can cause.
      const isPicked = !(event instanceof InputEvent) && element.matches("select, input:not([type=checkbox], [type=radio])");
      if (isPicked) beginTyping(element, { hasChanged: true });
      if (typing?.timer) readTyping();
    },
    keydown(event) {
      const element = targetOf(event), { key = "" } = event, { lines, picks, text } = ask(element).seen;
      const commands = (event.ctrlKey || event.metaKey) && !event.altKey;
      const held = ["Control", "Alt", "Meta", "Shift"].filter((name) => event.getModifierState(name));
      const keys = [...(key.length === 1 && held.join() === "Shift" ? [] : held), key === " " ? "Space" : key].join("+");
      if (!COMMAND.test(key) || BROWSERS_SHORTCUT.test(keys) || event.isComposing || element.matches("select, [type=range]")) return;
      if (key.startsWith("Arrow") && element.matches("[type=radio]")) return;
      const leavesText = /^(Escape|F\d+)$/.test(key) || (lines === 1 && (key === "Enter" || (!picks && /^Arrow(Up|Down)/.test(key))));
      if (!lines || (commands ? !EDITING_SHORTCUT.test(key) : leavesText)) {
        endTyping();
        return tell("key", { ...ask(element, { page: true }), keys });
      }
      beginTyping(element, { deletes: /^(Backspace|Delete)$/.test(key) });
      if (key !== "Enter" || !text) return;
      // In a chat box Enter sends the text, and adds no line to it.
      const pressed = ask(element, { page: true });
      setTimeout(() => {
        const now = ask(element).seen.text;
        if (event.defaultPrevented && (!now || now === text)) endTyping(), tell("key", { ...pressed, keys });
      }, SETTLING_MS);
    },
    keyup(event) {
      const element = targetOf(event);
      if (event.key?.startsWith("Arrow") && element.matches("[type=radio]")) tell("click", ask(element, { page: true }));
    },
  };

  // A page's own `history.back()` is no step. The browser says which it was only within one origin.
  const hearTravel = ({ isTrusted, navigationType, userInitiated, destination }) => {
    if (!isTrusted || navigationType !== "traverse" || !userInitiated || window !== top) return;
    tell("travel", { by: destination.index - navigation.currentEntry.index, to: destination.url });
  };
  const hear = (event) => event.isTrusted && listeners[event.type](event);
  const hearReply = (event) => (reply = event.detail);
  const options = { capture: true, signal: stopping.signal };
  function listen() {
    for (const type of Object.keys(listeners)) addEventListener(type, hear, options);
    addEventListener(`${channel} reply`, hearReply, options);
    window.navigation?.addEventListener("navigate", hearTravel, options);
  }
  // Writing a document anew, as editors do with their frames, takes its listeners away.
  const rewriting = new MutationObserver(listen);
  rewriting.observe(document, { childList: true });
  listen();

  const hideSign = window === top ? sign() : null;
  globalThis.stopListening = () => {
    endTyping();
    ask(document.documentElement, { stop: true });
    stopping.abort();
    rewriting.disconnect();
    hideSign?.();
  };
};
