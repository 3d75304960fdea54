// Having a file saved where the browser would show it.
{
  let revoke = null, toRevoke = [];

  /** A page lets go of a blob as soon as its viewer has it, which is too soon to save it. */
  function keepBlobs() {
    revoke ??= URL.revokeObjectURL;
    URL.revokeObjectURL = (address) => void toRevoke.push(address);
  }

  api.releaseBlobs = () => {
    if (revoke) URL.revokeObjectURL = revoke;
    toRevoke.forEach((address) => URL.revokeObjectURL(address));
    (revoke = null), (toRevoke = []);
  };

  api.saveOnClick = onElement((element) => {
    keepBlobs();
    const link = closest(element, "a[href]:not([download])");
    if (!link || !/\.(?!html?$|php$|aspx?$|jsp$)\w{2,4}$/i.test(link.pathname)) return;
    link.download = "";
    link.addEventListener("click", () => hooks.setTimeout(() => link.removeAttribute("download")), { once: true });
  });

  /** The address of the file that this document is, or of the only one that it frames. */
  api.shownFile = () => {
    if (!/html/.test(document.contentType) || location.protocol === "blob:") return location.href;
    const framed = deepElements("iframe, embed, object").filter(isVisible).map((viewer) => viewer.src ?? viewer.data);
    const files = framed.filter((address) => /^blob:|^data:application|\.pdf($|[?#])/i.test(address));
    return files.length === 1 ? files[0] : null;
  };

  /** A blob has no name of its own. The browser adds the extension. */
  api.saveFile = (address, name) => Object.assign(document.createElement("a"), { href: address, download: /^https?:/.test(address) ? "" : name }).click();
}
