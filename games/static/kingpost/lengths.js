// Keeps the new-table form's estimates and advice in step with how many people will sit.
{
  const panel = document.getElementById("lengths");
  const form = panel.closest("form");

  function follow() {
    const seats = Number(form.elements.players.value);
    const holders = Array.from({ length: seats }, (_, seat) => form.elements[`seat${seat}-holder`].value);
    const people = Math.max(holders.filter((holder) => !holder.startsWith("bot-")).length, 1);
    const advised = people > 1 ? panel.dataset.withPeople : panel.dataset.alone;
    for (const estimate of panel.querySelectorAll("[data-company]")) {
      estimate.hidden = estimate.dataset.company !== `${people} of ${seats}`;
    }
    for (const radio of panel.querySelectorAll("[type=radio]")) {
      radio.closest("label").querySelector("[data-recommended]").hidden = radio.value !== advised;
      // A person's own choice is never changed for them.
      if (!("chosen" in panel.dataset)) radio.checked = radio.value === advised;
    }
  }

  panel.addEventListener("click", ({ target }) => {
    if (target.matches("[type=radio]")) panel.dataset.chosen = "";
  });
  form.addEventListener("change", follow);
  // After Back, the browser restores the fields but not the mark of a choice.
  window.addEventListener("pageshow", () => {
    if (panel.querySelector(":checked")?.defaultChecked === false) panel.dataset.chosen = "";
    follow();
  });
}
