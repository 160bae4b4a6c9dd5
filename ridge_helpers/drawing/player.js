// Show the frame that the controls point to, in each <ridge-player> that has not started yet.
// No custom element is defined: a saved notebook of another version may share the page.
(() => {
  const STYLE = `
    :host { display: flex; flex-direction: column; background: white; color: #1a1a1a;
      font: var(--player-font, 15px)/1.35 system-ui, sans-serif; color-scheme: light;
      contain: content; container-type: inline-size; font-variant-numeric: tabular-nums; }
    .picture { position: relative; flex: 1 1 auto; min-height: 0; user-select: none;
      -webkit-user-select: none; }
    .picture > * { position: absolute; inset: 0; width: 100%; height: 100%; }
    img { object-fit: contain; }
    .layer, .handles { pointer-events: none; }
    .picture + .picture { display: none; }
    @container (width < 560px) {
      .picture:has(+ .picture) { display: none; }
      .picture + .picture { display: block; }
    }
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
    .track { display: flex; flex: 1; align-items: center; gap: .4em; }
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
  const RING = 22; // its radius, in points of the figure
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

  const isOwn = (control, { key, shiftKey, ctrlKey, altKey, metaKey }) => {
    if (shiftKey || ctrlKey || altKey || metaKey) return false;
    if (control.localName === "button") return key === " " || key === "Enter";
    return key in ARROWS || (control.localName === "input" && (key === "Home" || key === "End"));
  };

  // A control takes only its own keys. The rest, such as Shift+Enter and a clicker's Page Down,
  // belong to the notebook or the deck. Notebook 7 hears a key before any element does, so this
  // listens on the window.
  const shareKeys = (root) => {
    const take = (event) => {
      const control = root.activeElement;
      if (control && isOwn(control, event)) {
        event.stopPropagation();
        control.nudge?.(event);
      } else if (control && event.key === "Escape") {
        control.blur();
        root.host.closest(".jp-Cell")?.focus({ preventScroll: true });
      }
    };
    root.addEventListener("focusin", () => addEventListener("keydown", take, true));
    root.addEventListener("focusout", () => removeEventListener("keydown", take, true));
    // The browser scrolls only as far as the control, which is of no use without its picture.
    root.addEventListener("keyup", ({ key }) => {
      if (key === "Tab") root.host.scrollIntoView({ block: "nearest" });
    });
  };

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
    const untouch = () => {
      touch = null;
    };
    input.addEventListener("pointerdown", ({ pointerType, x, y }) => {
      touch = pointerType === "touch" ? { x, y } : null;
    });
    input.addEventListener("pointermove", ({ x, y }) => {
      if (touch && Math.abs(x - touch.x) > Math.abs(y - touch.y) + 4) untouch();
    });
    input.addEventListener("pointerup", () => touch && move(touch.stop ?? current));
    input.addEventListener("touchend", untouch);
    input.addEventListener("touchcancel", untouch);
    input.addEventListener("input", () => {
      if (!touch) return move(input.valueAsNumber);
      touch.stop = input.valueAsNumber;
      input.value = current;
    });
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
      if (!input.isConnected) return pause(); // its cell has been run again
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
  const drag = ({ label, texts, shape: [columns, rows] }, move, panels) => {
    let current;
    const rings = panels.map(({ handles, spots }) => {
      const ring = handles.appendChild(shape("circle"));
      set(ring, { r: RING, tabindex: 0, role: "slider", "aria-label": label });
      ring.addEventListener("touchstart", (event) => event.preventDefault());
      ring.addEventListener("pointerdown", (event) => {
        event.preventDefault();
        ring.focus({ preventScroll: true });
        ring.setPointerCapture(event.pointerId);
      });
      ring.addEventListener("pointermove", (event) => {
        if (!ring.hasPointerCapture(event.pointerId)) return;
        const box = ring.getBoundingClientRect(), scale = box.width / (2 * RING);
        const x = spots[current][0] + (event.x - box.x) / scale - RING;
        const y = spots[current][1] + (event.y - box.y) / scale - RING;
        const gaps = spots.map((spot) => Math.hypot(spot[0] - x, spot[1] - y));
        move(gaps.indexOf(Math.min(...gaps)));
      });
      ring.nudge = (event) => {
        event.preventDefault();
        const [across, up] = ARROWS[event.key];
        const i = Math.floor(current / rows) + across, j = (current % rows) + up;
        if (i >= 0 && i < columns && j >= 0 && j < rows) move(i * rows + j);
      };
      return ring;
    });
    const show = (stop) => {
      current = stop;
      rings.forEach((ring, k) => {
        const [cx, cy] = panels[k].spots[stop];
        set(ring, { cx, cy, "aria-valuetext": texts[stop] });
      });
    };
    const hint = _("Drag the ring, or select it and use the arrow keys.");
    return { cells: [make("span", { className: "hint" }, hint)], show };
  };

  // One layout of the figure. The style sheet chooses among them, so that paper gets its own.
  const picture = ({ size: [width, height], places }) => {
    const image = make("img", { draggable: false }), layer = make("div", { className: "layer" });
    const handles = shape("svg");
    set(handles, { class: "handles", role: "none", viewBox: `0 0 ${width} ${height}` });
    const box = make("div", { className: "picture" }, image, layer, handles);
    box.style.aspectRatio = width / height;
    return { box, image, layer, panels: (i) => places[i].map((spots) => ({ handles, spots })) };
  };

  // All that takes room is built at once from the outline, so the page holds still while the
  // frames are unpacked.
  const start = (host) => {
    const unpacking = unpack(host.dataset.frames), { alt } = host.querySelector("img");
    const { controls, longest, layouts } = JSON.parse(host.dataset.outline);
    const starts = controls.map((control) => control.start);
    const home = host.dataset.at ? JSON.parse(host.dataset.at) : starts, stops = [...home];
    const pictures = layouts.map(picture), readout = make("output");
    let films = [];

    const draw = () => {
      const index = controls.reduce((sum, { texts }, i) => sum * texts.length + stops[i], 0);
      const moved = stops.some((stop, i) => stop !== starts[i]);
      rows.forEach((row, i) => row.show(stops[i]));
      films.forEach(({ frames, pieces }, k) => {
        const [words, ...parts] = frames[index], { image, layer } = pictures[k];
        // A frame with no picture is an error in `update`.
        if (parts.length) layer.innerHTML = parts.map((part) => pieces[part]).join("");
        readout.className = parts.length ? "" : "error";
        readout.textContent = words;
        // The full description holds at the start alone.
        image.alt = moved ? `${alt.split("\n")[0]}\n${words}` : alt;
      });
    };
    const rows = controls.map((control, i) => {
      const move = (stop) => {
        stops[i] = stop;
        draw();
      };
      const panels = pictures.flatMap((each) => each.panels(i));
      return ({ choice, drag }[control.kind] ?? slider)(control, move, panels);
    });
    const cells = rows.flatMap((row, i) => [make("span", {}, controls[i].label), ...row.cells]);
    const grid = make("div", { className: "rows", part: "rows" }, ...cells);
    const moveTo = (places) => {
      grid.querySelectorAll(".play").forEach((play) => play.pause());
      Object.assign(stops, places);
      draw();
    };

    // The longest read-out keeps its room, so that no slider shifts under a finger.
    const room = make("span", { className: "room" }, longest);
    const words = make("div", { className: "words", part: "words" }, room, readout);
    const reset = button(_("Reset"), "reset", () => moveTo(home));
    const form = make("form", { part: "form" }, grid, reset);
    const root = host.attachShadow({ mode: "open" });
    root.append(make("style", {}, STYLE), ...pictures.map(({ box }) => box));
    if (controls.length) root.append(make("div", { className: "panel" }, words, form));
    root.addEventListener("submit", (event) => event.preventDefault());
    shareKeys(root);

    // A deck moves its players. The browser chooses the forms of Chinese characters by `lang`.
    Object.assign(host, { stops, moveTo, lang: _("en"), ariaBusy: true });
    draw();
    unpacking.then((unpacked) => {
      films = unpacked;
      films.forEach(({ backdrop }, k) => (pictures[k].image.src = backdrop));
      draw();
      host.ariaBusy = false;
    });
  };

  for (const host of document.querySelectorAll("ridge-player[data-outline]")) {
    if (!host.shadowRoot) start(host);
  }
})();
