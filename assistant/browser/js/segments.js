// A date or a time that is drawn as a group of spin buttons, one for each part. It is treated as the native field would be.
const segments = (() => {
  const UNITS = ["year", "month", "day", "hour", "minute", "dayPeriod"];
  const LANGUAGES = ["en", "de", "fr", "es", "pt", "it", "nl", "sv", "pl", "ru", "ja", "zh", "ko"];
  const BY_GREATEST = { 9999: "year", 31: "day", 23: "hour" };

  let names;
  function unitNames() {
    if (names) return names;
    names = new Map([["hours", "hour"], ["minutes", "minute"], ["meridiem", "dayPeriod"]]);
    for (const language of [...LANGUAGES, ...(document.documentElement.lang.match(/^[a-z]{2,3}\b/i) ?? [])]) {
      const written = new Intl.DisplayNames(language, { type: "dateTimeField" });
      for (const unit of UNITS) names.set(written.of(unit).toLowerCase(), unit);
    }
    return names;
  }

  function unitOf(part) {
    const declared = [part.dataset.type, part.dataset.segment].find((unit) => UNITS.includes(unit));
    const said = (part.ariaLabel ?? part.title).toLowerCase().split(/[\s,]+/).map((word) => unitNames().get(word));
    return declared ?? said.find(Boolean) ?? BY_GREATEST[part.ariaValueMax];
  }

  /** By unit, largest first, so that a day is never refused for the month before. Empty unless they are one date or time. */
  function partsOf(group) {
    const parts = [...group.querySelectorAll("[role=spinbutton]")].filter((part) => part.parentElement.closest("[role=group]") === group);
    const units = parts.length <= 7 ? parts.map(unitOf) : [];
    const known = UNITS.filter((unit) => units.includes(unit));
    return known.length === units.filter(Boolean).length ? new Map(known.map((unit) => [unit, parts[units.indexOf(unit)]])) : new Map();
  }

  function roleOf(group) {
    const parts = partsOf(group), hasTime = parts.has("hour") && parts.has("minute");
    if (!parts.has("year") || !parts.has("month")) return hasTime && !parts.has("day") ? "time" : null;
    if (!parts.has("day")) return "month";
    return hasTime ? "datetime" : "date";
  }

  const shownBy = (part) => part.value ?? part.textContent;

  /** NaN where it is blank. A month may be shown by its name. */
  function numberIn(part) {
    const digits = shownBy(part).match(/\d+/);
    if (digits) return +digits[0];
    return part.ariaValueNow && !part.matches("[data-placeholder]") ? +part.ariaValueNow : NaN;
  }

  /** As a native field would give it: empty until every part is there. */
  function valueOf(group) {
    const parts = partsOf(group), half = parts.get("dayPeriod");
    const numbers = Object.fromEntries([...parts].filter(([, part]) => part !== half).map(([unit, part]) => [unit, numberIn(part)]));
    if (Object.values(numbers).some(Number.isNaN)) return "";
    if (half) numbers.hour = (numbers.hour % 12) + (/p/i.test(shownBy(half)) ? 12 : 0);
    const joined = (units, mark) => units.filter((unit) => unit in numbers).map((unit) => String(numbers[unit]).padStart(2, "0")).join(mark);
    return [joined(["year", "month", "day"], "-"), joined(["hour", "minute"], ":")].filter(Boolean).join("T");
  }

  /** What to type into each part, as [id, keys], for a value such as 2027-03-14T14:30. */
  api.segmentKeys = onElement((group, value) => {
    const parts = partsOf(group), [, year, month, day] = value.match(/^(\d{4})-(\d\d)(?:-(\d\d))?/) ?? [], [, hour, minute] = value.match(/(\d\d):(\d\d)/) ?? [];
    const keys = { year, month, day, hour, minute, dayPeriod: hour && (hour < 12 ? "A" : "P") };
    if (hour && parts.has("dayPeriod")) keys.hour = String(hour % 12 || 12).padStart(2, "0");
    return [...parts].map(([unit, part]) => [idOf(part), keys[unit] ?? ""]);
  });

  return { roleOf, valueOf };
})();

const isSegmented = (element) => element.getAttribute("role") === "group" && segments.roleOf(element) !== null;
