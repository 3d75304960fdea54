// A red frame and a label, above even a modal dialog. The pointer goes through both. Returns what takes them away.
(words) => {
  const host = document.createElement("div"), root = host.attachShadow({ mode: "closed" }), sheet = new CSSStyleSheet();
  sheet.replaceSync(`
    :host { all: initial !important; display: contents !important }
    :host::before, :host::after { content: none !important }
    div {
      all: initial; position: fixed; z-index: 2147483647; inset: 0; display: flex; justify-content: center;
      align-items: flex-end; border: 4px solid #dc2626; pointer-events: none;
    }
    span { padding: 5px 16px 3px; border-radius: 10px 10px 0 0; background: #dc2626; color: #fff; font: 600 14px system-ui, sans-serif }
    @media print { div { display: none } }`);
  root.adoptedStyleSheets = [sheet];
  const frame = Object.assign(document.createElement("div"), { popover: "manual" });
  frame.append(Object.assign(document.createElement("span"), { textContent: `● ${words}` }));
  root.append(frame);
  host.dataset.recording = "";

  let modal = null;
  function show() {
    if (!(document.documentElement instanceof HTMLElement) || !document.body) return;
    if (!host.isConnected) document.documentElement.append(host);
    const inFront = [...document.querySelectorAll(":modal")].pop();
    if (inFront !== modal) frame.togglePopover(false);
    frame.togglePopover(true);
    modal = inFront;
  }
  const keeping = setInterval(show, 250);
  show();
  return () => (clearInterval(keeping), host.remove());
};
