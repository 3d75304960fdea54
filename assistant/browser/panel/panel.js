// Draws what the assistant gives it, as text alone, and hands back what the user does.
() => {
  const { messages, place, waiting, activity, doing, stop, highlight, quoted, drop, request, send } = Object.fromEntries(
    [...document.querySelectorAll("[id]")].map((element) => [element.id, element]),
  );
  const unheard = [];
  let wake = () => {};
  const say = (action) => (unheard.push(action), wake());

  /** A text, or a tag's name and what it holds. There are no attributes, and so no links. */
  const built = (part) => {
    if (typeof part === "string") return part;
    const [tag, ...parts] = part, element = document.createElement(tag);
    element.append(...parts.map(built));
    return element;
  };

  const drawing = {
    /** Rows that have not changed stay in place, and with them what the reader has selected. */
    rows(rows) {
      const old = new Map([...messages.children].map((row) => [row.source, row]));
      const wanted = rows.map((row) => {
        const source = JSON.stringify(row);
        return old.get(source) ?? Object.assign(built(["div", ...row.parts]), { className: row.look, source });
      });
      for (const row of old.values()) if (!wanted.includes(row)) row.remove();
      wanted.forEach((row, index) => messages.children[index] === row || messages.insertBefore(row, messages.children[index] ?? null));
    },
    place: (text) => (place.textContent = text),
    doing: (text) => ((doing.textContent = text), (activity.hidden = !text)),
    waiting: (text) => ((waiting.textContent = text), (waiting.hidden = !text), (send.disabled = Boolean(text))),
    highlighted: (text) => ((quoted.textContent = text), (highlight.hidden = !text)),
    dark: (dark) => (document.documentElement.style.colorScheme = dark ? "dark" : "light"),
  };

  send.onclick = () => {
    if (!request.value.trim()) return;
    say({ request: request.value.trim(), quoting: !highlight.hidden });
    highlight.hidden ||= !request.value.trim().startsWith("/"); // It goes along once, and never with a command.
    request.value = "";
    request.focus();
    messages.parentElement.scrollTop = 0;
  };
  request.onkeydown = (event) => {
    if (event.key !== "Enter" || event.shiftKey || event.isComposing) return;
    event.preventDefault();
    send.click();
  };
  stop.onclick = () => say({ stop: true });
  drop.onclick = () => ((highlight.hidden = true), say({ unhighlight: true }), request.focus());
  addEventListener("keydown", (event) => event.key === "Escape" && !event.isComposing && !activity.hidden && stop.click());
  request.focus();

  return {
    show: (parts) => Object.entries(parts).forEach(([name, value]) => drawing[name](value)),
    async hear() {
      while (!unheard.length) await new Promise((resume) => (wake = resume));
      return unheard.shift();
    },
  };
};
