// Cut each slide into steps, shrink it until it fits this machine's fonts, and start reveal.js.

/** A slide's paragraphs, list items and rows of derivations, in the order in which they appear. */
function steps(content) {
  return [...content.children].flatMap((block) => {
    if (block.matches("ul, ol")) return [...block.children];
    const rows = block.querySelector(".aligned [data-mml-node=mtable]")?.children ?? [];
    return [block, ...[...rows].filter((row) => row.matches("[data-mml-node=mtr]")).slice(1)];
  });
}

function fit(content) {
  for (const pre of content.querySelectorAll("pre")) {
    const lengths = pre.textContent.split("\n").map((line) => line.length);
    pre.style.setProperty("--columns", Math.max(...lengths));
  }
  const spills = () =>
    content.scrollHeight > content.clientHeight || content.scrollWidth > content.clientWidth;
  let size = parseFloat(getComputedStyle(content).fontSize);
  while (size > 12 && spills()) content.style.fontSize = `${--size}px`;
}

/** Each slide gets its own copy of its figure, at its own stop, so the handout shows them all. */
function fill(figure) {
  const stored = document.getElementById(`figure-${figure.dataset.figure}`);
  const copy = document.importNode(stored.content, true), { at } = figure.dataset;
  if (at) copy.querySelector("ridge-player").dataset.at = at;
  figure.append(copy);
}

/** A slide that names no stop takes the controls as they were left. One that names a stop keeps it. */
function arrive({ previousSlide, currentSlide }) {
  document.activeElement.blur(); // a slider left behind must not keep the arrow keys
  const [left, reached] = [previousSlide, currentSlide].map((s) => s?.querySelector("ridge-player"));
  const sameFigure = left && left.parentNode.dataset.figure === reached?.parentNode.dataset.figure;
  if (sameFigure && !reached.dataset.at) reached.moveTo(left.stops);
  left?.moveTo(left.dataset.at ? JSON.parse(left.dataset.at) : left.stops); // which stops Play
}

async function start() {
  document.querySelectorAll("figure").forEach(fill);
  await Promise.all([...document.fonts].map((font) => font.load()));
  for (const content of document.querySelectorAll(".content")) {
    const slide = content.closest("section");
    slide.style.display = "block"; // a hidden slide has no size
    fit(content);
    slide.style.display = "";
    for (const step of steps(content).slice(1)) step.classList.add("fragment");
  }
  Reveal.on("slidechanged", arrive);
  await Reveal.initialize({
    width: 1280,
    height: 720,
    margin: 0,
    maxScale: 4,
    center: false,
    controls: false,
    hash: true,
    slideNumber: "c",
    transition: "none",
    scrollActivationWidth: null,
    pdfSeparateFragments: false,
    plugins: [RevealNotes],
  });
}

start();
