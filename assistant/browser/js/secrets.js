// A card's security code is too short to be masked wherever it turns up, so its field is masked like a password's.
api.conceal = (id) => { if (elementOf(id)) passwordFields.add(elementOf(id)); };

/** Chrome writes fields to its autofill and session files unless they say "off", and posted forms unless they hold a password. */
api.keepOffDisk = (id) => {
  const field = elementOf(id);
  field?.setAttribute("autocomplete", "off");
  // On the window, so that the page's own handlers have run and never see the extra field. Without a name it is not sent.
  window.addEventListener("submit", ({ target, defaultPrevented }) => {
    if (target !== field?.form || defaultPrevented) return;
    const decoy = Object.assign(document.createElement("input"), { type: "password", value: "-", hidden: true });
    target.append(decoy);
    setTimeout(() => decoy.remove());
  });
};
