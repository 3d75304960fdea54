// A number between a minus and a plus button.
{
  const isCount = (text) => /^\d\d?$/.test(squeeze(text ?? ''));

  /** The number that a button changes, and the words of its row. */
  api.stepper = onElement((button) => {
    let count = null;
    for (const row of ancestorsOf(button).filter((above) => above !== button).slice(0, 4)) {
      const shown = [...row.querySelectorAll('*')].filter((each) => !each.childElementCount && each.checkVisibility());
      count ??= shown.map((each) => (each.matches('input') ? each.value : each.textContent)).find(isCount);
      count ??= row.innerText.match(/(?<![\d(–-])\b\d\b(?![+–-])/)?.[0];
      if (count != null && /\p{L}{3}/u.test(row.innerText)) return { count: Number(count), row: squeeze(row.innerText) };
    }
    return null;
  });

  /** What a box offers through a <datalist>, which the browser draws outside the page. */
  api.suggested = onElement((field) => [...(field.list?.options ?? [])].map((option) => option.value));
}
