// The words that a person reads beside a field, whether or not the page ties them to it.
const fieldWords = (() => {
  const ENTRIES = 'input:not([type=hidden]), select, textarea, [role=combobox]';
  const SILENT = 'script, style, noscript, template, svg, select, textarea, button, [role=listbox], [role=alert]';
  const HEADINGS = 'h1, h2, h3, h4, h5, h6, legend, [role=heading]';
  const LETTER = /\p{L}/u;
  const LONGEST = 160;

  const undisplayed = (element) => getComputedStyle(element).display === 'none';

  function rawText(node) {
    if (node.nodeType === Node.TEXT_NODE) return node.data;
    if (node.nodeType !== Node.ELEMENT_NODE) return '';
    const parts = node.localName === 'slot' ? node.assignedNodes({ flatten: true }) : [...node.childNodes];
    const spoken = (part) => !(part instanceof Element && (part.matches(SILENT) || undisplayed(part)));
    return parts.filter(spoken).map(rawText).join(' ');
  }

  const textOf = (node) => squeeze(rawText(node)).slice(0, LONGEST);
  const holdsEntry = (node) => node instanceof Element && (node.matches(ENTRIES) || node.querySelector(ENTRIES));

  function referenced(element, attribute) {
    const ids = (element.getAttribute(attribute) ?? '').split(/\s+/).filter(Boolean);
    return ids.map((id) => element.getRootNode().getElementById(id)).filter((found) => found && found !== element);
  }

  /** The name that the page gives the field. Error messages often come as a second label, so the first one wins. */
  function caption(element) {
    const labels = [...(element.labels ?? [])].map(textOf);
    const labelledBy = referenced(element, 'aria-labelledby').map(textOf).join(' ');
    const host = element.getRootNode().host;
    const names = [...labels, labelledBy, element.getAttribute('aria-label'), host?.getAttribute('label')];
    return squeeze(names.find((name) => name && LETTER.test(name)) ?? '').slice(0, LONGEST);
  }

  /** The closest text on one side of `node`: '' if there is none, null if another field comes first. */
  function beside(node, direction) {
    for (let other = node[direction]; other; other = other[direction]) {
      if (other instanceof Element && (undisplayed(other) || other.matches('br, a'))) continue;
      if (holdsEntry(other) || other.control) return null;
      if (other instanceof Element && other.matches(SILENT)) continue;
      const text = textOf(other);
      if (LETTER.test(text)) return text;
    }
    return '';
  }

  /** Text that labels the field by position alone. */
  function nearby(element, textFollows = false) {
    const own = [];
    let node = element;
    for (let parent; (parent = parentOf(node)) && own.length < 7; node = parent) {
      if (parent.matches('form, body') || parent.querySelectorAll(ENTRIES).length > 1) break;
      const label = [...parent.querySelectorAll('label')].map(textOf).find((text) => LETTER.test(text));
      if (label) return label;
      own.push(node);
    }
    const first = (nodes, direction) => nodes.map((each) => beside(each, direction)).find(Boolean);
    if (textFollows) return first([...own, node], 'nextSibling') ?? first([...own, node], 'previousSibling') ?? '';
    return first([...own, node], 'previousSibling') ?? first(own, 'nextSibling') ?? '';
  }

  /** The text that introduces a small group of fields: "Date of birth" before three lists. */
  function group(element, most = 4) {
    let node = parentOf(element);
    for (let depth = 0; node && depth < 7 && !node.matches('form, body'); depth++, node = parentOf(node)) {
      const count = node.querySelectorAll(ENTRIES).length;
      if (count > most) break;
      if (count < 2) continue;
      const opening = [...node.childNodes].find((child) => holdsEntry(child) || LETTER.test(textOf(child)));
      const text = caption(node) || (opening && !holdsEntry(opening) ? textOf(opening) : beside(node, 'previousSibling'));
      if (text) return text;
    }
    return '';
  }

  /** The heading that the field sits under. */
  function section(element) {
    for (let node = element; node && node !== document.body; node = parentOf(node)) {
      for (let other = node.previousElementSibling; other; other = other.previousElementSibling) {
        const heading = other.matches(HEADINGS) ? other : !holdsEntry(other) && other.querySelector(HEADINGS);
        if (heading && !undisplayed(other) && textOf(heading)) return textOf(heading);
      }
    }
    return '';
  }

  return { ENTRIES, textOf, referenced, caption, nearby, group, section };
})();
