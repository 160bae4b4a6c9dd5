// <ridge-player> shows the frame that its controls point to. Every player on a page carries this
// script, and the first to run defines the element for them all.
if (!customElements.get("ridge-player")) {
  const STYLE = `
    :host { display: flex; flex-direction: column; background: white; color: #1a1a1a;
      font: var(--player-font, 15px)/1.35 system-ui, sans-serif; color-scheme: light; contain: content;
      font-variant-numeric: tabular-nums; }
    .picture { position: relative; flex: 1 1 auto; min-height: 0; display: flex; }
    img { width: 100%; object-fit: contain; }
    .layer { position: absolute; inset: 0; contain: strict; will-change: transform; }
    svg { height: 100% !important; }
    .words { display: grid; padding: .2em .6em; text-align: center; white-space: pre-wrap; }
    .words > * { grid-area: 1 / 1; }
    .room { visibility: hidden; }
    form { display: flex; align-items: center; gap: .8em; margin: 0; padding: .2em .8em .5em; }
    .rows { flex: 1; display: grid; grid-template-columns: auto minmax(0, 1fr) auto;
      align-items: center; gap: 0 .6em; }
    .track { display: flex; align-items: center; gap: .4em; }
    .choice { grid-column: span 2; flex-wrap: wrap; padding: .2em 0; }
    input { flex: 1; min-width: 0; height: 2.1em; margin: 0; font: inherit; accent-color: #0072b2;
      cursor: pointer; touch-action: pan-y; }
    button { min-height: 1.9em; padding: 0 .7em; border: 1px solid #999; border-radius: .3em;
      background: white; color: inherit; font: inherit; cursor: pointer; }
    .choice [aria-pressed=true] { background: #0072b2; border-color: #0072b2; color: white; }
    .play { width: 4em; padding: 0; }
    @media (pointer: coarse) { input, button { min-height: 44px; } }
    @media (max-width: 560px) {
      form { flex-direction: column; align-items: stretch; gap: .2em; }
      .reset { align-self: flex-end; }
    }`;
  const PLAY_MS = { least: 80, whole: 3000 }; // a stop, and a run through a thinned slider

  const make = (tag, properties, ...children) => {
    const element = Object.assign(document.createElement(tag), properties);
    element.append(...children);
    return element;
  };
  const button = (text, className, onclick) =>
    make("button", { type: "button", className, onclick }, text);

  const unpack = (text) => {
    const bytes = Uint8Array.from(atob(text), (char) => char.charCodeAt(0));
    const stream = new Blob([bytes]).stream().pipeThrough(new DecompressionStream("gzip"));
    return new Response(stream).json();
  };

  // A row is a control's cells in the grid, and `show`, which puts them at a stop.
  const choice = ({ label, texts }, move) => {
    const buttons = texts.map((text, stop) => button(text, "", () => move(stop)));
    const group = make("div", { className: "track choice", role: "group", ariaLabel: label });
    group.append(...buttons);
    const show = (stop) => buttons.forEach((each, i) => (each.ariaPressed = i === stop));
    return { cells: [make("span", {}, label), group], show };
  };

  const slider = ({ label, texts, kind }, move) => {
    const input = make("input", { type: "range", max: texts.length - 1, ariaLabel: label });
    input.oninput = () => move(input.valueAsNumber);
    const track = make("div", { className: "track" }, input);
    if (kind === "play") track.append(playButton(input, move));
    const value = make("span", { ariaHidden: true });
    value.style.minWidth = `${Math.max(...texts.map((text) => text.length))}ch`;
    const show = (stop) => {
      input.value = stop;
      input.ariaValueText = value.textContent = texts[stop];
    };
    return { cells: [make("span", {}, label), track, value], show };
  };

  const playButton = (input, move) => {
    const last = Number(input.max);
    let timer = null;
    const pause = () => {
      clearInterval(timer);
      timer = null;
      play.textContent = "Play";
    };
    const step = () => {
      move(Math.min(input.valueAsNumber + 1, last));
      if (input.valueAsNumber === last) pause();
    };
    const play = button("Play", "play", () => {
      if (timer) return pause();
      if (input.valueAsNumber === last) move(0);
      timer = setInterval(step, Math.max(PLAY_MS.least, PLAY_MS.whole / Math.max(last, 10)));
      play.textContent = "Pause";
    });
    input.addEventListener("input", pause);
    return Object.assign(play, { pause });
  };

  const build = ({ alt, backdrop, controls, frames }) => {
    const stops = controls.map((control) => control.start);
    const image = make("img", { src: backdrop, draggable: false });
    const layer = make("div", { className: "layer" });
    const readout = make("output");
    const draw = () => {
      const index = controls.reduce((sum, { texts }, i) => sum * texts.length + stops[i], 0);
      [layer.innerHTML, readout.textContent] = frames[index];
      rows.forEach((row, i) => row.show(stops[i]));
      // The full description holds at the start alone.
      const moved = controls.some((control, i) => control.start !== stops[i]);
      image.alt = moved ? `${alt.split("\n")[0]}\n${readout.textContent}` : alt;
    };
    const rows = controls.map((control, i) =>
      (control.kind === "choice" ? choice : slider)(control, (stop) => {
        stops[i] = stop;
        draw();
      }),
    );
    const grid = make("div", { className: "rows" }, ...rows.flatMap((row) => row.cells));
    const reset = button("Reset", "reset", () => {
      grid.querySelectorAll(".play").forEach((play) => play.pause());
      controls.forEach((control, i) => (stops[i] = control.start));
      draw();
    });
    draw();
    // The longest read-out keeps its room, so that no slider shifts under a finger.
    const longest = frames.reduce((a, [, b]) => (b.length > a.length ? b : a), "");
    return [
      make("style", {}, STYLE),
      make("div", { className: "picture" }, image, layer),
      make("div", { className: "words" }, make("span", { className: "room" }, longest), readout),
      make("form", { onkeydown: keepKeys, onsubmit: () => false }, grid, reset),
    ];
  };

  // A deck must not also act on a control's keys. Page Down, which clickers send, stays the deck's.
  const keepKeys = (event) => {
    const own = event.target.type === "range" ? /^(Arrow.*|Home|End)$/ : /^( |Enter)$/;
    if (own.test(event.key)) event.stopPropagation();
  };

  customElements.define(
    "ridge-player",
    class extends HTMLElement {
      async connectedCallback() {
        // A notebook takes outputs off the page and puts them back as it scrolls.
        if (this.started) return;
        this.started = true;
        const parts = build(await unpack(this.dataset.film));
        this.attachShadow({ mode: "open" }).append(...parts);
      }
    },
  );
}
