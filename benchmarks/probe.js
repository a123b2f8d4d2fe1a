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
    input.value = stops < 100 ? low + (tick % (stops + 1)) * input.step : low + sweep(tick) * (high - low);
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

  /** An update is a frame in which the demo redrew a canvas or rewrote any of its text. */
  control(input) {
    return { move: (tick) => moveInput(input, tick), read: redraws(input), end: () => fire(input, "change") };
  },

  /** The arrow keys take the same path as the mouse, which a script cannot capture. */
  gesture(stage) {
    const keys = ["ArrowRight", "ArrowLeft"];
    const press = (key) => stage.dispatchEvent(new KeyboardEvent("keydown", { key }));
    return { move: (tick) => press(keys[Math.floor(tick / 10) % 2]), read: redraws(stage) };
  },
};

function redraws(el) {
  const root = el.closest(".lindemo");
  let count = 0;
  for (const canvas of root.querySelectorAll(".ld-marks")) {
    const context = canvas.getContext("2d");
    context.clearRect = (...area) => {
      count++;
      CanvasRenderingContext2D.prototype.clearRect.apply(context, area);
    };
  }
  const watched = { subtree: true, characterData: true, childList: true, attributeFilter: ["data-value"] };
  new MutationObserver(() => count++).observe(root, watched);
  return () => count;
}

/**
 * Return `rate`, the distinct updates shown per second while the control moves at 60 Hz, and
 * `step`, the median milliseconds from one move to the frame after the one that shows it.
 */
window.measure = async (el, { kind, selector, seconds, steps }) => {
  const { move, read, end } = KINDS[kind](el, selector);
  let tick = 1;
  const quiet = async () => {
    for (let before; before !== read(); await sleep(kind === "peer" ? 1200 : 100)) before = read();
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

  const timer = setInterval(() => move(++tick), 16);
  const began = performance.now();
  let [shown, last] = [0, read()];
  while (performance.now() - began < 1000 * seconds) {
    await frame();
    const now = read();
    if (now !== last && now !== undefined) [shown, last] = [shown + 1, now];
  }
  const rate = (1000 * shown) / (performance.now() - began);
  clearInterval(timer);
  end?.();
  await quiet();
  return { rate, step: times.sort((a, b) => a - b)[times.length >> 1] };
};
