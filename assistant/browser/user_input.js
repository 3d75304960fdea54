// Tells the assistant when a person clicks or types. It runs before the page's scripts and speaks through a
// console function that it took first, with a token that the page cannot read.
(token) => {
  const report = console.debug, encode = encodeURIComponent;
  const listen = (event) => {
    if (!event.isTrusted) return;
    const path = event.composedPath().filter((node) => node instanceof Element);
    const presses = event.type === "click" || event.key === "Enter";
    const field = presses && event.type === "keydown" && path[0]?.localName === "input" ? path[0] : null;
    const button = presses ? (path.find((node) => node.matches("button, input, a, [role=button]")) ?? path[0]) : null;
    const form = button?.form, submits = Boolean(field || (form && /^(submit|image)$/.test(button.type)));
    const action = !form ? "" : button.hasAttribute("formaction") ? button.formAction : Reflect.get(HTMLFormElement.prototype, "action", form);
    const name = button?.matches("input") && button.type !== "button" ? "" : (button?.value || button?.ariaLabel || button?.textContent || "");
    report(`${token} ${submits ? 1 : 0} ${encode(name.trim().slice(0, 80))} ${encode(action)} ${encode(origin)}`);
  };
  for (const type of ["click", "auxclick", "contextmenu", "keydown", "beforeinput"]) addEventListener(type, listen, true);
};
