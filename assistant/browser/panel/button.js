// Shows the chat button, in a world that the page's scripts cannot reach. It holds nothing and can say one thing:
// the promise gives true when a person presses it, and false when it is taken away.
() => new Promise((resolve) => {
  globalThis.takeAway?.();
  const host = document.createElement("div"), root = host.attachShadow({ mode: "closed" }), sheet = new CSSStyleSheet();
  sheet.replaceSync(`
    :host { all: initial !important; display: contents !important }
    :host::before, :host::after { content: none !important }
    button {
      all: initial; position: fixed; z-index: 2147483647; right: 16px; bottom: 16px; width: 40px; height: 40px;
      display: grid; place-items: center; border-radius: 50%; background: #4f46e5; cursor: pointer; user-select: none;
      box-shadow: 0 0 0 1.5px #fff9, 0 2px 10px #0005; animation: arrive 0.2s;
    }
    button:hover { background: #6366f1 }
    button::before {
      content: ""; width: 18px; height: 14px; border-radius: 6px 6px 6px 1px;
      background: radial-gradient(circle, #4f46e5 1.2px, #fff 1.7px) center / 4.6px 14px no-repeat,
        radial-gradient(circle at 4.4px 7px, #4f46e5 1.2px, #0000 1.7px),
        radial-gradient(circle at 13.6px 7px, #4f46e5 1.2px, #fff 1.7px);
    }
    @keyframes arrive { from { opacity: 0 } }
    @media print { button { display: none } }`);
  root.adoptedStyleSheets = [sheet];

  // A disabled button hears the pointer but raises no click, which the gate would take for the user's own input.
  const button = Object.assign(document.createElement("button"), { disabled: true, title: "Chat with your assistant" });
  let press = null;
  button.addEventListener("pointerdown", (event) => {
    let focused = document.activeElement;
    while (focused?.shadowRoot?.activeElement) focused = focused.shadowRoot.activeElement;
    press = event.isTrusted && event.button === 0 ? { focused } : null;
  });
  button.addEventListener("pointerup", (event) => {
    if (!press || !event.isTrusted) return;
    press.focused?.focus({ preventScroll: true }); // What is highlighted in a field counts only while it has the focus.
    resolve(true);
  });
  root.append(button);

  // Some pages rebuild their whole document as they start. One that keeps removing the button has its way.
  let returns = 5;
  const observer = new MutationObserver(() => host.isConnected || (returns-- > 0 && place()));
  const place = () => {
    if (!(document.documentElement instanceof HTMLElement)) return;
    document.documentElement.append(host);
    for (const parent of [document, document.documentElement]) observer.observe(parent, { childList: true });
  };
  globalThis.takeAway = () => (observer.disconnect(), host.remove(), resolve(false));
  place();
});
