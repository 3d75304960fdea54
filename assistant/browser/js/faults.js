// What keeps a form from being accepted: complaints about its fields, and a CAPTCHA.
{
  const FIELDS = "input:not([type=hidden], [type=submit], [type=button]), select, textarea";

  /** The error message that belongs to a field: one that it names, or the one in its own part of the form. */
  function complaintAbout(field) {
    const named = ["aria-errormessage", "aria-describedby"].flatMap((name) => field.getAttribute(name)?.split(/\s+/) ?? []);
    const linked = named.map((id) => field.getRootNode().getElementById(id)).filter((note) => note && isVisible(note));
    const flagged = field.getAttribute("aria-invalid") === "true";
    const isMessage = (note) => isAlert(note) && isVisible(note) && squeeze(note.innerText) && !note.querySelector(FIELDS);
    let message = linked.find(isMessage) ?? (flagged ? linked[0] : null);
    for (let own = field; !message && own && own.localName !== "form"; own = parentOf(own)) {
      const parent = parentOf(own), isShared = !parent || parent.querySelectorAll(FIELDS).length > 1;
      const near = isShared ? [own.nextElementSibling] : [...parent.querySelectorAll("*")];
      message = near.find((note) => note && isMessage(note));
      if (isShared) break;
    }
    const native = field.form && !field.form.noValidate ? field.validationMessage : "";
    return clip(squeeze(message?.innerText) || native || (flagged ? "It is marked as invalid." : ""), 200);
  }

  api.faults = (list) => Object.fromEntries(list.map((id) => [id, elementOf(id) && complaintAbout(elementOf(id))]).filter(([, said]) => said));

  /** Is a CAPTCHA on show and unsolved? One that runs unseen needs nobody. */
  api.captcha = () => {
    const says = (element, pattern) => ["src", "title", "name", "id", "alt", "placeholder"].some((name) => pattern.test(element.getAttribute(name) ?? ""));
    const challenge = /captcha|turnstile/i;
    const tokens = deepElements("[name$=-response]").filter((field) => says(field, challenge));
    if (tokens.some((token) => token.value)) return false;
    const widget = deepElements("iframe").some((frame) => says(frame, challenge) && !/size=invisible/.test(frame.src) && isVisible(frame));
    return widget || deepElements(FIELDS).some((field) => (says(field, challenge) || challenge.test(givenName(field))) && isVisible(field) && !(field.type === "checkbox" ? field.checked : field.value));
  };

  /** Is there an empty field that only the page itself can fill, as after looking up a postcode? */
  api.awaitsLookup = () =>
    deepElements(FIELDS).some((field) => {
      const locked = field.readOnly || field.disabled || (field.localName === "select" && field.options.length < 2);
      return locked && !field.value && isVisible(field);
    });
}
