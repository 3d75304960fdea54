// The search form's own widgets. Each keeps what counts in a hidden field, so typing alone sets nothing.
const form = document.querySelector("form");
const partsOf = (widget) => ["input, button", "[type=hidden]", ".popup"].map((part) => widget.querySelector(part));
const make = (tag, properties, ...children) => {
  const element = Object.assign(document.createElement(tag), properties);
  element.append(...children);
  return element;
};
const button = (text, onclick, more) => make("button", { type: "button", className: "quiet", onclick, ...more }, text);

for (const widget of form.querySelectorAll(".airport")) {
  const [box, code, list] = partsOf(widget);
  const offer = (airports) => {
    const option = ({ name, code: picked }) => make("div", { role: "option", onclick: () => ((box.value = name), (code.value = picked), offer([])) }, name);
    list.replaceChildren(...airports.map(option));
    list.hidden = !airports.length;
    box.ariaExpanded = String(!list.hidden);
  };
  let pause;
  box.oninput = () => {
    code.value = "";
    clearTimeout(pause);
    const typed = box.value;
    const look = async () => offer(typed.length < 3 ? [] : await (await fetch(`${form.dataset.airports}?q=${encodeURIComponent(typed)}`)).json());
    pause = setTimeout(look, 150);
  };
  box.addEventListener("keydown", (event) => event.key === "Escape" && offer([]));
}

for (const widget of form.querySelectorAll(".day")) {
  const [box, chosen, sheet] = partsOf(widget);
  const today = new Date(new Date().toDateString());
  const pick = (day) => {
    box.value = day.toLocaleDateString("en-GB", { weekday: "short", day: "numeric", month: "short" });
    chosen.value = day.toLocaleDateString("sv");
    sheet.hidden = true;
  };
  const draw = (year, month) => {
    const first = new Date(year, month), length = new Date(year, month + 1, 0).getDate();
    const days = Array.from({ length }, (_, index) => new Date(year, month, index + 1));
    const cells = days.map((day) => button(day.getDate(), () => pick(day), { disabled: day < today }));
    cells[0].style.gridColumnStart = first.getDay() || 7;
    const title = first.toLocaleDateString("en-GB", { month: "long", year: "numeric" });
    sheet.replaceChildren(
      make("div", { className: "month" }, button("‹", () => draw(year, month - 1)), make("b", {}, title), button("›", () => draw(year, month + 1))),
      make("div", { className: "days" }, ...cells),
    );
    sheet.hidden = false;
  };
  box.onclick = () => draw(today.getFullYear(), today.getMonth());
}

const [summary, adults, steppers] = partsOf(form.querySelector(".party"));
summary.onclick = () => (steppers.hidden = !steppers.hidden);
for (const stepper of steppers.querySelectorAll("button")) {
  stepper.onclick = () => {
    adults.value = Math.min(6, Math.max(1, Number(adults.value) + Number(stepper.dataset.step)));
    steppers.querySelector("b").textContent = adults.value;
    summary.textContent = `${adults.value} passenger${adults.value === "1" ? "" : "s"}`;
    steppers.hidden = stepper.dataset.step === "0";
  };
}

form.onchange = () => (document.getElementById("in").hidden = form.way.value === "one");
