// Reading a date picker as a person does: a run of days from 1 to 28 or more, under a month and a year.
{
  const LANGUAGES = ["en", "de", "fr", "es", "pt", "it", "nl", "sv", "pl", "ru"];
  const NEAR = 80;
  const WAYS = { back: /prev|earlier|back|left|zurück|vorig|précédent|anterior|precedente|[‹«<←◀]/i, on: /next|later|forward|right|weiter|nächst|suivant|siguiente|próximo|successivo|volgende|[›»>→▶]/i };

  let names;
  /** Month numbers by name: full names, then short ones, which may also be weekdays. */
  const monthNames = () =>
    (names ??= ["long", "short"].map((month) => {
      const own = document.documentElement.lang.match(/^[a-z]{2,3}\b/i) ?? [];
      const formats = [...LANGUAGES, ...own].reverse().map((language) => new Intl.DateTimeFormat(language, { month }));
      const named = (format) => upTo(12).map((index) => [format.format(new Date(2001, index, 15)).toLowerCase().replace(".", ""), index + 1]);
      return new Map(formats.flatMap(named));
    }));

  function monthsIn(text) {
    const words = text.toLowerCase().match(/\p{L}+/gu) ?? [];
    const numbered = [...text.matchAll(/(\d\d?)\s*[月월]/g)].map((found) => +found[1]);
    return [...monthNames().map((numbers) => words.map((word) => numbers.get(word)).filter(Boolean)), numbered].find((found) => found.length) ?? [];
  }

  /** The words that an element shows, with the values of its lists and fields. */
  function shownText(node) {
    if (node.nodeType === Node.TEXT_NODE) return node.data;
    if (node.nodeType !== Node.ELEMENT_NODE || !node.checkVisibility()) return "";
    return node.matches("select, input") ? valueOf(node) : [...(shadowOf(node) ?? node).childNodes].map(shownText).join(" ");
  }

  function runsOfDays() {
    const runs = [];
    let run = [];
    for (const cell of wordedElements()) {
      const number = /^\d\d?$/.test(squeeze(cell.textContent)) ? +cell.textContent : 0;
      if (number === run.length + 1) run.push(cell);
      else if (number === 1 && (run.length >= 28 || run.length < 2)) run = [cell];
      if (run.length === 28 && !runs.includes(run)) runs.push(run);
    }
    return runs;
  }

  /** Several months may stand under one heading, which then names them in order. */
  function sheetOf(days, runs) {
    for (const box of ancestorsOf(days[0]).filter((above) => isInside(days.at(-1), above)).slice(0, 7)) {
      const text = shownText(box), months = monthsIn(text), years = text.match(/\b(1[89]|2[01])\d\d(?!\d)/g);
      const place = runs.filter((run) => isInside(run[0], box)).indexOf(days);
      if (months[place] && years) return { days, box, month: 12 * (years[place] ?? years[0]) + months[place] - 1 };
    }
    return null;
  }

  function isNear(field, box) {
    const a = field.getBoundingClientRect(), b = box.getBoundingClientRect();
    return Math.max(a.top - b.bottom, b.top - a.bottom, a.left - b.right, b.left - a.right) < NEAR;
  }

  function sheetsOf(field) {
    const runs = runsOfDays(), sheets = runs.map((run) => sheetOf(run, runs)).filter(Boolean);
    const fresh = sheets.filter((sheet) => !shownBefore.has(sheet.days[0]));
    return fresh.length ? fresh : sheets.filter((sheet) => isNear(field, sheet.box));
  }

  const saidBy = (element) =>
    [element.getAttribute("aria-label"), element.title, element.getAttribute("class"), element.id, ...Object.values(element.dataset ?? {}), element.childElementCount < 3 && element.textContent].join(" ");
  const isOff = (element) => [element, ...ancestorsOf(element).slice(0, 2)].some((each) => each.matches(":disabled, [aria-disabled=true], [class*=disabled i]"));

  /** The control that turns the page, by a year where `far` and the picker has one. */
  function turnerOf(sheets, way, far) {
    const isDay = (element) => sheets.some((sheet) => isInside(sheet.days[0], element)) || /\d/.test(element.textContent);
    for (const box of [sheets[0].box, ...ancestorsOf(sheets[0].box).slice(0, 2)].filter((each) => !each.matches("body, html"))) {
      const turners = deepElements("*", box).filter((each) => WAYS[way].test(saidBy(each)) && !isDay(each) && isVisible(each) && !each.form?.elements.namedItem(each.name));
      const yearly = (each) => /year|[«»]/i.test(saidBy(each));
      if (turners.length) return turners.find((each) => yearly(each) === far) ?? turners[0];
    }
    return null;
  }

  /** Use the heading's own lists or fields for the year and the month, one at a time. A field must be typed into, so it is returned. */
  function jump({ box, month: shown }, wanted) {
    const year = Math.floor(wanted / 12), shownYear = Math.floor(shown / 12);
    for (const field of deepElements("select, input", box).filter((each) => each.checkVisibility())) {
      const isYear = valueOf(field) === String(shownYear), options = [...(field.options ?? [])];
      if (isYear && year !== shownYear && !field.options && field.matches(":read-write")) return { kind: "year", id: idOf(field) };
      const distance = (option) => Math.abs(isYear ? option.label - year : monthsIn(option.label)[0] - 1 - (wanted % 12));
      const best = options.filter((option) => distance(option) >= 0).sort((a, b) => distance(a) - distance(b))[0];
      if (best && !best.selected) {
        best.selected = true;
        fire(field, "input", "change");
        return { kind: "jumped" };
      }
    }
    return null;
  }

  /** What to click next on the way to a day, with `month` counted from year 0. Null where no calendar is open. */
  api.towardDay = onElement(async (field, month, day, mayJump) => {
    await nextFrame();
    const sheets = sheetsOf(field);
    if (!sheets.length) return null;
    const sheet = sheets.find((each) => each.month === month), shown = sheets[0].month;
    const jumped = !sheet && mayJump && jump(sheets[0], month);
    if (jumped) return { shown, ...jumped };
    const next = sheet ? sheet.days[day - 1] : turnerOf(sheets, month < shown ? "back" : "on", Math.abs(month - shown) >= 12);
    return { shown, kind: !next || isOff(next) ? "barred" : sheet ? "day" : "turn", id: next && idOf(next) };
  });

  api.hasCalendar = onElement((field) => sheetsOf(field).length > 0);

  api.calendarButton = onElement((field) => {
    const beside = [...parentOf(field).querySelectorAll("button, [role=button], img, a")].filter(isVisible);
    const found = beside.filter((each) => /calendar|date|📅/i.test(`${nameOf(each)} ${saidBy(each)}`.replace(/update|validate/gi, "")) && !each.matches("form button:not([type=button])"));
    return found.length === 1 ? idOf(found[0]) : null;
  });

  /** Where a field may say how it wants a date written. */
  api.dateHints = onElement((field) => {
    const described = (field.getAttribute("aria-describedby") ?? "").split(/\s+/).map((id) => id && field.getRootNode().getElementById(id)?.textContent);
    const beside = parentOf(field).querySelectorAll("input").length === 1 ? parentOf(field).innerText.slice(0, 200) : "";
    return [field.getAttribute("placeholder"), nameOf(field), field.title, ...described, ...Object.values(field.dataset), field.value, beside].filter(Boolean).join(" | ");
  });
}
