let shown;
document.addEventListener("pointerover", ({ target }) => {
  if (shown) shown.hidden = true;
  const line = target.closest("[data-box]");
  const figure = line?.closest("section").querySelector("figure");
  if (!figure) return;
  const [left, top, right, bottom] = line.dataset.box.split(" ").map(Number);
  const across = (points) => `${(100 * points) / figure.dataset.width}%`;
  const down = (points) => `${(100 * points) / figure.dataset.height}%`;
  shown = figure.querySelector("i");
  Object.assign(shown.style, {
    left: across(left), top: down(top), width: across(right - left), height: down(bottom - top),
  });
  shown.hidden = false;
});

const claimed = document.getElementById("claimed");
const showClaims = (on) => document.body.classList.toggle("as-claimed", (claimed.checked = on));
claimed.addEventListener("change", () => showClaims(claimed.checked));
// Links to sections lead into the text as read.
document.querySelector("nav").addEventListener("click", ({ target }) => {
  if (target.hash?.startsWith("#at")) showClaims(false);
});
