/** The titles of all the parts of the page that a field is in, nearest first: "Passport", "Passenger 2", "Who is flying?" */
function outlineOf(field) {
  const { ENTRIES, textOf } = fieldWords;
  const HEADINGS = 'h1, h2, h3, h4, h5, h6, [role=heading]';
  const rankOf = (heading) => Number(heading.getAttribute('aria-level') ?? heading.localName[1]) || 2;
  const titles = [];
  let rank = 7;
  for (let node = field; node && node !== document.body; node = parentOf(node)) {
    if (node !== field && node.matches('fieldset, section, [role=group], [role=region]')) titles.push(node.getAttribute('aria-label'));
    const rankInside = rank;
    for (let other = node.previousElementSibling; other; other = other.previousElementSibling) {
      if (other.matches(`label, aside, nav, ${ENTRIES}`) || other.querySelector(ENTRIES) || !other.checkVisibility()) continue;
      const heading = other.matches(HEADINGS) ? other : other.querySelector(HEADINGS);
      if (other.matches('legend, summary')) {
        titles.push(textOf(other));
      } else if (heading && rankOf(heading) < rank) {
        rank = rankOf(heading);
        titles.push(textOf(heading) || squeeze(heading.textContent));
      } else if (!heading && rank === rankInside && other.textContent.trim().length < 50) {
        titles.push(squeeze(other.textContent)); // Many pages draw their titles as bold text.
      }
    }
  }
  return titles.filter(Boolean).slice(0, 40);
}
