// Lists what is wrong with how a demo is laid out. Playwright calls it with the demo's element.
(host) => {
  const SHORTEST_TRACK = 160;
  const SMALLEST_PLOT = 110;
  const TITLES = "[data-role$=title]";
  const root = host.querySelector(".ld-demo");
  const faults = [];
  const quoted = (text) => JSON.stringify(text.trim().slice(0, 60));
  const seen = (el) =>
    el.checkVisibility({ opacityProperty: true, visibilityProperty: true }) &&
    !el.closest(".ld-unseen, .ld-veiled, [hidden], .hoverlayer, .modebar");
  const all = (selector, within = root) => [...within.querySelectorAll(selector)].filter(seen);

  const texts = [];
  const walker = document.createTreeWalker(root, NodeFilter.SHOW_TEXT);
  for (let node; (node = walker.nextNode()); ) {
    const el = node.parentElement;
    if (!node.data.trim() || !seen(el)) continue;
    const range = new Range();
    range.selectNodeContents(node);
    const { a, b } = el.getCTM?.() ?? new DOMMatrix(getComputedStyle(el).transform);
    const [upright, slanted] = [Math.abs(b) < 0.01, Math.abs(a * b) > 0.01];
    for (const { left, right, top, bottom, width, height } of range.getClientRects()) {
      // A line's box is taller than its letters.
      const [x, y] = upright ? [1, 0.2 * height] : [0.2 * width, 1];
      const box = { left: left + x, right: right - x, top: top + y, bottom: bottom - y };
      // An upright box says too little of where slanted text lies.
      if (width > 2 && !slanted) texts.push({ el, node, ...box });
    }
  }

  for (const text of texts) {
    for (let el = text.el; el !== host; el = el.parentElement) {
      const { overflowX, contain, display } = getComputedStyle(el);
      const clips = el === root || overflowX !== "visible" || /strict|paint/.test(contain);
      if (!clips || display === "contents") continue;
      const { left, right, top, bottom } = el.getBoundingClientRect();
      if (text.left < left || text.right > right || text.top < top || text.bottom > bottom) {
        faults.push(`cut: ${quoted(text.node.data)}`);
        break;
      }
    }
  }
  for (const box of all("input[type=text]"))
    if (box.scrollWidth > box.clientWidth) faults.push(`cut: the box of ${quoted(box.value)}`);

  texts.forEach((one, i) => {
    for (const other of texts.slice(i + 1)) {
      const apart =
        one.right <= other.left ||
        other.right <= one.left ||
        one.bottom <= other.top ||
        other.bottom <= one.top;
      if (!apart && one.node !== other.node)
        faults.push(`overlap: ${quoted(one.node.data)} and ${quoted(other.node.data)}`);
    }
  });

  const families = [
    all(".ld-slider > .ld-label, .ld-option > .ld-label"),
    ...all(".ld-panel").flatMap((panel) =>
      [".ld-key", ".xtick", ".ytick", ...[..."xyz"].map((a) => `[data-role=${a}tick]`), TITLES].map(
        (selector) => all(selector, panel),
      ),
    ),
    ...all(".ld-table").map((table) => all("tbody td:first-child", table)),
    ...all(".ld-answers").map((group) => all("[data-answer]", group)),
  ];
  for (const family of families) {
    const words = family.map((el) => el.textContent.trim()).filter(Boolean);
    for (const word of words.filter((each, i) => words.indexOf(each) < i))
      faults.push(`alike: ${quoted(word)}`);
  }

  for (const { offsetWidth, dataset } of all("input[type=range]"))
    if (offsetWidth < SHORTEST_TRACK) faults.push(`track: ${dataset.control} has ${offsetWidth} px`);
  for (const { offsetWidth: width, offsetHeight: height } of all(".ld-column > * > .ld-stage"))
    if (Math.min(width, height) < SMALLEST_PLOT && !root.querySelector(".ld-column > .ld-small"))
      faults.push(`tiny: a plot of ${width} × ${height} px`);

  for (const el of [document.documentElement, host, root])
    if (el.scrollWidth > el.clientWidth + 1)
      faults.push(`sideways: ${el.scrollWidth} px in a width of ${el.clientWidth}`);
  if (host.matches(":fullscreen") && host.scrollHeight > host.clientHeight + 1)
    faults.push(`overflow: ${host.scrollHeight} px on a screen of ${host.clientHeight}`);
  return [...new Set(faults)];
};
