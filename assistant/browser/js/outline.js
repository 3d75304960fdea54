// The outline around what is being acted on. It is an animation, so the document does not change and nothing is covered.
{
  const SHOWN_MS = 1800;
  const ring = (opacity) => ({ outline: `3px solid rgb(99 102 241 / ${opacity})`, outlineOffset: "2px" });
  let drawn = null, during = null;

  const draw = (id) => {
    drawn?.cancel();
    drawn = api.element(id, true)?.animate([ring(1), { ...ring(1), offset: 0.8 }, ring(0)], SHOWN_MS);
  };

  /** Outline this element, if there is one, and then each field that the same action comes to. */
  api.outline = (id) => {
    during = hooks.watch;
    if (id) draw(id);
  };
  api.holdOutline = (id) => {
    drawn?.cancel();
    drawn = api.element(id, true)?.animate([ring(1), ring(1)], { fill: "forwards" });
  };
  api.eraseOutline = () => void drawn?.cancel();

  for (const name of ["readyToType", "select", "ticked"]) {
    const operate = api[name];
    api[name] = (id, ...args) => {
      if (during && during === hooks.watch) draw(id);
      return operate(id, ...args);
    };
  }
}
