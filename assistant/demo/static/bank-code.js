// Each digit moves on to the next box, and the last one sends the form. There is no button.
const form = document.getElementById("code"), boxes = [...form.elements.digit];
form.addEventListener("input", ({ target }) => {
  if (!boxes.includes(target) || !target.value) return;
  boxes[boxes.indexOf(target) + 1]?.focus();
  if (boxes.every((box) => box.value)) setTimeout(() => form.submit(), 150);
});
