const form = document.getElementById("approval");
(async function poll() {
  const { verdict } = await (await fetch(form.dataset.poll)).json();
  if (verdict === "approved") form.submit();
  else if (verdict === "denied") form.querySelector("[role=status]").textContent = "The request was denied on your phone.";
  else setTimeout(poll, 500);
})();
