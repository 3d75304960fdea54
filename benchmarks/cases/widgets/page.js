// What the bundles share. A widget is set up as its own documentation shows, and returns a function that reads its own state.
export const place = document.querySelector("#place");

export function field(label, html) {
  place.innerHTML = `<label for=field>${label}</label> ${html}`;
  return $("#field");
}

export function show(widgets) {
  window.state = widgets[location.search.slice(1)]();
}
