// Shows progress on the front page, and on a lesson's page wakes the cells.
function showProgress() {
  const records = work.all();
  for (const row of document.querySelectorAll("[data-tasks]")) {
    const { lesson, exercises, predictions } = JSON.parse(row.dataset.tasks);
    const count = (cells, isDone) =>
      records.filter((each) => each.lesson === lesson && cells.includes(each.cell) && isDone(each)).length;
    const parts = [
      [count(exercises, ({ passed, source }) => passed && passed === source), exercises.length, "exercise"],
      [count(predictions, ({ choice }) => choice), predictions.length, "prediction"],
    ].filter(([, total]) => total);
    const done = parts.reduce((sum, [some]) => sum + some, 0);
    row.hidden = !done;
    Object.assign(row.querySelector("progress"), { max: exercises.length + predictions.length, value: done });
    row.querySelector("span").textContent =
      parts.map(([some, total, thing]) => `${some} of ${total} ${thing}${total > 1 ? "s" : ""}`).join(", ");
  }
  document.getElementById("kept").hidden = !records.length;
}

const forget = document.getElementById("forget");
if (forget) {
  showProgress();
  work.onChange(showProgress);
  document.addEventListener("click", showProgress); // the explorer here has a prediction
  forget.onclick = () => {
    if (!confirm("Delete all your answers and predictions from this browser? This cannot be undone.")) return;
    work.forget();
    location.reload();
  };
}

const planned = document.getElementById("plan");
if (planned && document.documentElement.classList.contains("live")) {
  const plan = JSON.parse(planned.textContent);
  import(`./${plan.live}cells.js`)
    .then(({ wakeCells }) => wakeCells(plan, work))
    .catch((error) => {
      document.documentElement.classList.remove("live");
      document.getElementById("asleep").textContent = `The cells could not be woken (${error}). Reload to try again.`;
    });
}
