// Show the frame that the controls point to, in each <ridge-player> that has not started yet.
// No custom element is defined: a saved notebook of another version may share the page.
(() => {
  const STYLE = `
    :host { display: flex; flex-direction: column; background: white; color: #1a1a1a;
      font: var(--player-font, 15px)/1.35 system-ui, sans-serif; color-scheme: light;
      contain: content; font-variant-numeric: tabular-nums; }
    .picture { position: relative; flex: 1 1 auto; min-height: 0; display: flex; }
    img { width: 100%; object-fit: contain; }
    .layer, .handles { position: absolute; inset: 0; width: 100%; pointer-events: none; }
    .layer { contain: strict; will-change: transform; }
    svg { height: 100% !important; }
    circle { pointer-events: all; cursor: grab; fill: #0072b218; stroke: #0072b2; outline: none;
      stroke-dasharray: 4 3; }
    circle:focus { stroke-width: 2.5; stroke-dasharray: none; }
    .panel { position: var(--player-panel, static); bottom: 0; background: white; }
    .words { display: grid; padding: .2em .6em; text-align: center; white-space: pre-wrap; }
    .words > * { grid-area: 1 / 1; }
    .room { visibility: hidden; }
    .error { color: #b00020; }
    form { display: flex; align-items: center; gap: .8em; margin: 0; padding: .2em .8em .5em; }
    .rows { flex: 1; display: grid; grid-template-columns: fit-content(35%) minmax(0, 1fr) auto;
      align-items: center; gap: 0 .6em; }
    .track { display: flex; align-items: center; gap: .4em; }
    .choice, .hint { grid-column: span 2; flex-wrap: wrap; padding: .2em 0; }
    .hint { color: #5f5f5f; }
    input { flex: 1; min-width: 0; height: 2.1em; margin: 0; font: inherit; accent-color: #0072b2;
      cursor: pointer; touch-action: pan-y; }
    button { min-height: 1.9em; padding: 0 .7em; border: 1px solid #999; border-radius: .3em;
      background: white; color: inherit; font: inherit; cursor: pointer; }
    .choice [aria-pressed=true] { background: #0072b2; border-color: #0072b2; color: white; }
    .play { width: 4em; padding: 0; }
    @media print { .play, .reset, .hint, span:has(+ .hint) { visibility: hidden; } }
    @media (pointer: coarse) { input, button { min-height: 44px; } }
    @media (max-width: 560px) {
      form { flex-direction: column; align-items: stretch; gap: .2em; }
      .reset { align-self: flex-end; }
    }`;
  const _ = (words) => words; // marks what a translation replaces
  const NARROW = 560; // pixels, below which the panels are stacked
  const ARROWS = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowDown: [0, -1], ArrowUp: [0, 1] };

  const make = (tag, properties, ...children) => {
    const element = Object.assign(document.createElement(tag), properties);
    element.append(...children);
    return element;
  };
  const shape = (tag) => document.createElementNS("http://www.w3.org/2000/svg", tag);
  const set = (element, attributes) => {
    for (const name in attributes) element.setAttribute(name, attributes[name]);
  };
  const keepFocus = (event) => event.preventDefault(); // or Space would press the button again
  const button = (text, className, onclick) =>
    make("button", { type: "button", className, onclick, onmousedown: keepFocus }, text);

  const unpack = (text) => {
    const bytes = Uint8Array.from(atob(text), (char) => char.charCodeAt(0));
    const stream = new Blob([bytes]).stream().pipeThrough(new DecompressionStream("gzip"));
    return new Response(stream).json();
  };

  // Each kind of control gives its cells in the grid, and `show`, which puts them at a stop.
  const choice = ({ label, texts }, move) => {
    const buttons = texts.map((text, stop) => button(text, "", () => move(stop)));
    const group = make("div", { className: "track choice", role: "group", ariaLabel: label });
    group.append(...buttons);
    const show = (stop) => buttons.forEach((each, i) => (each.ariaPressed = i === stop));
    return { cells: [group], show };
  };

  const slider = ({ label, texts, kind }, move) => {
    const input = make("input", { type: "range", max: texts.length - 1, ariaLabel: label });
    let current, touch; // a touch may be the start of a scroll, until it moves sideways or lifts
    input.onpointerdown = ({ pointerType, x, y }) => {
      touch = pointerType === "touch" && { x, y };
    };
    input.onpointermove = ({ x, y }) => {
      if (touch && Math.abs(x - touch.x) > Math.abs(y - touch.y) + 4) touch = null;
    };
    input.onpointerup = () => touch && move(touch.stop ?? current);
    input.onkeydown = input.ontouchend = () => (touch = null);
    input.oninput = () => {
      if (!touch) return move(input.valueAsNumber);
      touch.stop = input.valueAsNumber;
      input.value = current;
    };
    const track = make("div", { className: "track" }, input);
    if (kind === "play") track.append(playButton(input, move));
    const value = make("span", { ariaHidden: true });
    value.style.minWidth = `${Math.max(...texts.map((text) => text.length))}ch`;
    const show = (stop) => {
      input.value = current = stop;
      input.ariaValueText = value.textContent = texts[stop];
    };
    return { cells: [track, value], show };
  };

  const playButton = (input, move) => {
    const last = Number(input.max);
    let timer = null;
    const pause = () => {
      clearInterval(timer);
      timer = null;
      play.textContent = _("Play");
    };
    const step = () => {
      // Its cell has been run again, or its slide has been left.
      if (!input.isConnected || input.getRootNode().host.closest("[hidden]")) return pause();
      move(Math.min(input.valueAsNumber + 1, last));
      if (input.valueAsNumber === last) pause();
    };
    const play = button(_("Play"), "play", () => {
      if (timer) return pause();
      if (input.valueAsNumber === last) move(0);
      timer = setInterval(step, Math.max(80, 3000 / Math.max(last, 10)));
      play.textContent = _("Pause");
    });
    input.addEventListener("input", pause);
    return Object.assign(play, { pause });
  };

  // A ring in each panel. Python has said where every stop lies, and the nearest one is taken.
  const drag = ({ label, texts, places, shape: [columns, rows] }, move, handles) => {
    let current;
    const rings = places.map((spots) => {
      const ring = handles.appendChild(shape("circle"));
      set(ring, { r: 22, tabindex: 0, role: "slider", "aria-label": label });
      ring.addEventListener("touchstart", (event) => event.preventDefault());
      ring.onpointerdown = (event) => {
        event.preventDefault();
        ring.focus({ preventScroll: true });
        ring.setPointerCapture(event.pointerId);
      };
      ring.onpointermove = (event) => {
        if (!ring.hasPointerCapture(event.pointerId)) return;
        const box = ring.getBoundingClientRect(), scale = box.width / 44;
        const x = spots[current][0] + (event.x - box.x) / scale - 22;
        const y = spots[current][1] + (event.y - box.y) / scale - 22;
        const gaps = spots.map((spot) => Math.hypot(spot[0] - x, spot[1] - y));
        move(gaps.indexOf(Math.min(...gaps)));
      };
      ring.onkeydown = (event) => {
        if (!ARROWS[event.key]) return;
        event.preventDefault();
        event.stopPropagation();
        const [across, up] = ARROWS[event.key];
        const i = Math.floor(current / rows) + across, j = (current % rows) + up;
        if (i >= 0 && i < columns && j >= 0 && j < rows) move(i * rows + j);
      };
      return ring;
    });
    const show = (stop) => {
      current = stop;
      rings.forEach((ring, k) => {
        const [cx, cy] = places[k][stop];
        set(ring, { cx, cy, "aria-valuetext": texts[stop] });
      });
    };
    const hint = _("Drag the ring, or select it and use the arrow keys.");
    return { cells: [make("span", { className: "hint" }, hint)], show };
  };

  // A deck must not also act on a control's keys. Page Down, which clickers send, stays the deck's.
  const keepKeys = (event) => {
    const own = event.target.type === "range" ? /^(Arrow.*|Home|End)$/ : /^( |Enter)$/;
    if (own.test(event.key)) event.stopPropagation();
  };

  const build = ({ backdrop, controls, pieces, frames }, alt, stops) => {
    const image = make("img", { src: backdrop, alt, draggable: false });
    const layer = make("div", { className: "layer" }), handles = shape("svg");
    const picture = make("div", { className: "picture" }, image, layer, handles);
    set(handles, { class: "handles", role: "none" });
    if (!controls.length) return [picture];
    const readout = make("output");
    const draw = () => {
      const index = controls.reduce((sum, { texts }, i) => sum * texts.length + stops[i], 0);
      const [words, ...parts] = frames[index];
      // A frame with no picture is an error in `update`.
      if (parts.length) layer.innerHTML = parts.map((part) => pieces[part]).join("");
      readout.className = parts.length ? "" : "error";
      readout.textContent = words;
      rows.forEach((row, i) => row.show(stops[i]));
      // The full description holds at the start alone.
      const moved = controls.some((control, i) => control.start !== stops[i]);
      image.alt = moved ? `${alt.split("\n")[0]}\n${words}` : alt;
    };
    const rows = controls.map((control, i) => {
      const move = (stop) => {
        stops[i] = stop;
        draw();
      };
      return ({ choice, drag }[control.kind] ?? slider)(control, move, handles);
    });
    const cells = rows.flatMap((row, i) => [make("span", {}, controls[i].label), ...row.cells]);
    const grid = make("div", { className: "rows" }, ...cells);
    const reset = button(_("Reset"), "reset", () => {
      grid.querySelectorAll(".play").forEach((play) => play.pause());
      controls.forEach((control, i) => (stops[i] = control.start));
      draw();
    });
    draw();
    set(handles, { viewBox: pieces[0].match(/viewBox="(.*?)"/)[1] });
    // The longest read-out keeps its room, so that no slider shifts under a finger.
    const longest = frames.reduce((a, [b]) => (b.length > a.length ? b : a), "");
    const room = make("span", { className: "room" }, longest);
    const words = make("div", { className: "words" }, room, readout);
    const form = make("form", { onkeydown: keepKeys, onsubmit: () => false }, grid, reset);
    return [picture, make("div", { className: "panel" }, words, form)];
  };

  for (const host of document.querySelectorAll("ridge-player[data-films]")) {
    host.started ??= unpack(host.dataset.films).then((films) => {
      const root = host.attachShadow({ mode: "open" }), { alt } = host.querySelector("img");
      host.lang = _("en"); // the browser chooses the forms of Chinese characters by it
      const stops = films[0].controls.map((control) => control.start);
      let shown;
      const fit = () => {
        const film = host.clientWidth && host.clientWidth < NARROW ? films.at(-1) : films[0];
        if (film === shown) return;
        root.replaceChildren(make("style", {}, STYLE), ...build((shown = film), alt, stops));
      };
      fit();
      new ResizeObserver(() => requestAnimationFrame(fit)).observe(host);
    });
  }
})();
