// The steadiest selector that finds this element and no other. Null inside a shadow root.
(element) => {
  const isUnique = (selector) => {
    const found = document.querySelectorAll(selector);
    return found.length === 1 && found[0] === element;
  };
  const looksGenerated = (id) => /\d{3}|:/.test(id);
  const byId = (node) => (node.id && !looksGenerated(node.id) ? `#${CSS.escape(node.id)}` : null);
  const byAttribute = (name) =>
    element.hasAttribute(name) && `${element.localName}[${name}="${element.getAttribute(name).replace(/["\\]/g, "\\$&").replace(/\n/g, "\\a ")}"]`;
  const byPlace = (node) => {
    if (!node.parentElement) return node.localName;
    const position = [...node.parentElement.children].filter((each) => each.localName === node.localName).indexOf(node) + 1;
    return `${byId(node.parentElement) ?? byPlace(node.parentElement)} > ${CSS.escape(node.localName)}:nth-of-type(${position})`;
  };
  const attributes = ["data-testid", "name", "aria-label", "href", "value"];
  return [byId(element), ...attributes.map(byAttribute), byPlace(element)].find((each) => each && isUnique(each)) ?? null;
}
