// Measures a control in the page. `move(share)` works it, and `read()` is what it has on show.

const frame = () => new Promise(requestAnimationFrame);
const sleep = (ms) => new Promise((resolve) => setTimeout(resolve, ms));
const fire = (el, type) => el.dispatchEvent(new Event(type, { bubbles: true }));

/** Back and forth over the middle of the range, never landing twice in a row on one value. */
const sweep = (tick) => 0.25 + 0.5 * Math.abs(((tick / 40) % 2) - 1);

function moveInput(input, tick) {
  if (input.type === "range") {
    const [low, high] = [Number(input.min), Number(input.max)];
    const stops = Math.round((high - low) / Number(input.step));
    input.value =
      stops < 100 ? low + (tick % (stops + 1)) * input.step : low + sweep(tick) * (high - low);
  } else if (input.type === "checkbox") input.checked = !input.checked;
  else if (input.type === "radio") {
    const group = input.closest("[role=radiogroup]").querySelectorAll("input");
    return group[tick % group.length].click();
  } else input.selectedIndex = tick % input.options.length;
  fire(input, "input");
}

/** Ways to work each kind of control: (element, selector of the readout) => {move, read, end}. */
const KINDS = {
  /** The readout is the figure's own title, so it changes when the marks do. */
  peer(root, selector) {
    const slider = root.querySelector(".noUi-target").noUiSlider;
    const { min, max } = slider.options.range;
    return {
      move: (tick) => slider.set(min + sweep(tick) * (max - min)),
      read: () => root.querySelector(selector)?.textContent,
    };
  },

  empty(input) {
    input.oninput = () => (input.nextSibling.textContent = input.value);
    return { move: (tick) => moveInput(input, tick), read: () => input.nextSibling.textContent };
  },

  control(input) {
    const hand = (type, buttons) =>
      input.dispatchEvent(new PointerEvent(type, { bubbles: true, buttons }));
    if (input.type === "range") hand("pointerdown", 1);
    const end = () => {
      hand("pointerup", 0);
      fire(input, "change");
    };
    return { move: (tick) => moveInput(input, tick), read: redraws(input), end };
  },

  bokeh() {
    const slider = Bokeh.documents[0].get_model_by_name("slope");
    return {
      move: (tick) => (slider.value = slider.start + sweep(tick) * (slider.end - slider.start)),
      read: redraws(),
    };
  },

  /** Press on a handle, or where a plot's cursor offers a hold, and move to and fro on a slant. */
  gesture(el) {
    const stage = el.closest(".ld-stage");
    const { left, top, width, height } = el.getBoundingClientRect();
    let [x, y] = [left + width / 2, top + height / 2];
    stage.setPointerCapture = () => {}; // Only a real pointer can be captured.
    const send = (target, type, shift) => {
      const pointer = { pointerId: 1, pointerType: "mouse", isPrimary: true, bubbles: true };
      pointer.buttons = +["pointerdown", "pointermove"].includes(type);
      target.dispatchEvent(
        new PointerEvent(type, { ...pointer, clientX: x + shift, clientY: y + shift / 2 }),
      );
    };
    for (let i = 0; el === stage && i < 144; i++) {
      [x, y] = [
        left + (width * (((i + 3) % 12) + 0.5)) / 12,
        top + (height * ((Math.floor(i / 12 + 2) % 12) + 0.5)) / 12,
      ];
      stage.dispatchEvent(new PointerEvent("pointermove", { clientX: x, clientY: y }));
      if (["grab", "crosshair"].includes(stage.style.cursor)) break;
    }
    send(el, "pointerdown", 0);
    return {
      move: (tick) => send(stage, "pointermove", 240 * (sweep(tick) - 0.25)),
      read: redraws(stage),
      end: () => ["pointerup", "lostpointercapture"].forEach((type) => send(stage, type, 0)),
    };
  },
};

// For every tool, an update is a frame in which a plot was painted or a result was rewritten.
// A control's own thumb, label and box do not count.
let painted = 0;
for (const name of ["stroke", "fill", "fillRect", "drawImage", "putImageData"]) {
  const real = CanvasRenderingContext2D.prototype[name];
  CanvasRenderingContext2D.prototype[name] = function (...args) {
    painted++;
    return real.apply(this, args);
  };
}

const observer = new MutationObserver(() => painted++);

function redraws(el) {
  const watched = { subtree: true, characterData: true, childList: true };
  observer.disconnect();
  for (const results of el?.closest(".lindemo")?.querySelectorAll(".ld-panels, .ld-readouts") ?? [])
    observer.observe(results, watched);
  return () => painted;
}

/** Return the milliseconds from navigation until a plot is drawn and has answered its slider. */
window.firstDrag = async () => {
  const slider = () => document.querySelector(".lindemo input[type=range], .vega-bind input");
  const isBokeh = () => window.Bokeh?.documents[0]?.is_idle;
  while (!slider() && !isBokeh()) await frame();
  const demo = slider()?.closest(".lindemo");
  demo?.scrollIntoView();
  while (!painted || (demo && !demo.querySelector(".ld-panels [data-drawn]"))) await frame();
  const { move, read, end } = isBokeh() ? KINDS.bokeh() : KINDS.control(slider());
  const before = read();
  move(3);
  do await frame();
  while (read() === before);
  const took = performance.now();
  end?.();
  return took;
};

/**
 * Return `rate`, the distinct updates shown per second while the control moves in each frame, and
 * `step`, the median milliseconds from one move to the frame after the one that shows it.
 */
window.measure = async (el, { kind, selector, seconds, steps }) => {
  const { move, read, end } = KINDS[kind](el, selector);
  let tick = 1;
  const quiet = async () => {
    for (let before; before !== read(); await sleep(kind === "peer" ? 1200 : 60)) before = read();
  };

  const times = [];
  for (let i = 0; i < steps; i++) {
    await sleep(50 + 16 * Math.random());
    const [before, began] = [read(), performance.now()];
    move((tick += 3));
    do await frame();
    while ([before, undefined].includes(read()) && performance.now() - began < 20000);
    await frame();
    times.push(performance.now() - began);
  }
  await quiet();

  // A browser hands a pointer's moves over once a frame. A timer would not do: on a busy page it
  // fires twice between some frames and not at all between others.
  await frame();
  const began = performance.now();
  let [shown, last] = [0, read()];
  while (performance.now() - began < 1000 * seconds) {
    move(++tick);
    await frame();
    const now = read();
    if (now !== last && now !== undefined) [shown, last] = [shown + 1, now];
  }
  const rate = (1000 * shown) / (performance.now() - began);
  end?.();
  await quiet();
  return { rate, step: times.sort((a, b) => a - b)[times.length >> 1] };
};
