// Plays the steps that script.py wrote: what is on show, where the controls go, and what is asked.

import { Card } from "./card.js";
import { button } from "./dom.js";
import { glide } from "./glide.js";
import { Guess } from "./guess.js";
import { settings } from "./moment.js";
import { same } from "./store.js";

/**
 * @typedef {import("./store.js").Values} Values
 * @typedef {import("./store.js").Changes} Changes
 * @typedef {{ values: Values, views?: unknown[] }} Opening how things stood as a step began
 */

const SECONDS = { step: 0.8, reveal: 1.2 };

/**
 * @param {any} tree
 * @returns {string[]} the controls that anything in a description shows or changes
 */
const controlsIn = (tree) =>
  tree && typeof tree === "object"
    ? [tree.control ?? [], ...Object.values(tree).map(controlsIn)].flat()
    : [];

export class Lesson {
  #step = 0;
  /** @type {Opening[]} */
  #openings = [];
  /** Where the lesson's own glide is heading. @type {Values} */
  #goal = {};
  /** What the student had set before the lesson, which leaving gives back. @type {Values | null} */
  #work = null;
  /** The controls as they stood when the question on show was answered. @type {Values | null} */
  #asked = null;
  /** @type {Guess | null} */
  #guess = null;

  /**
   * @param {import("./store.js").Store} store
   * @param {import("./cast.js").Cast} cast
   * @param {HTMLElement} root
   */
  constructor(store, cast, root) {
    this.store = store;
    this.cast = cast;
    this.root = root;
    /** @type {any[]} */
    this.steps = store.spec.steps;
    this.count = this.steps.length;
    const moments = this.steps.flatMap((step) => [step, step.ask ?? step]);
    /** What no step ever shows, and so needs no room. @type {Set<string>} */
    this.unused = new Set(
      moments.map(({ hidden }) => hidden).reduce((a, b) => a.filter(Set.prototype.has, new Set(b))),
    );
    /** @type {Values} */
    this.start = Object.fromEntries(
      Object.entries(store.spec.inputs).map(([name, { start }]) => [name, start]),
    );
    this.button = button("Guide me", "guide", () => (this.#step ? this.leave() : this.begin()));
    this.card = new Card(store, this);
    // These are heard before Present fits its type to the new layout.
    for (const type of ["fullscreenchange", "resize"])
      addEventListener(type, () => this.#placeCard(), { capture: true, signal: store.life.signal });
    store.addEventListener("frame", () => {
      // While the lesson glides, its words are already those for the end of the glide.
      if (this.#step && store.glider !== this) this.card.refresh();
    });
  }

  /** The step on show, counted from 1; 0 is the plain view. */
  get step() {
    return this.#step;
  }

  /** Where the student is in the lesson, as JSON that holds no row of the data. */
  get bookmark() {
    return { step: this.#step, asked: this.#asked && settings(this.store, this.#asked) };
  }

  /** The controls' values, or those that they will have when the lesson's glide ends. */
  get settled() {
    return { ...this.store.values, ...(this.store.glider === this ? this.#goal : {}) };
  }

  /**
   * Open at a step, with the controls left as they are.
   * @param {number} number
   * @param {Values | null} asked how they stood when its question was answered, if it has been
   */
  resume(number, asked) {
    this.#rehearse(number);
    this.#stage(number, asked ?? this.settled, 0);
    if (asked && this.steps[number - 1].ask) this.#judge(null, asked);
    this.store.emit("bookmark", this.bookmark);
  }

  begin() {
    const { store } = this;
    this.#work = same(store.values, { ...store.values, ...this.start }) ? null : this.settled;
    store.emit("reset");
    this.#rehearse(1);
    this.#enter(1, 0);
    this.card.focus();
  }

  leave() {
    const { store, cast } = this;
    // A control that only steps can move must not be left where the last one put it.
    const reachable = new Set(controlsIn(cast.regulars));
    const own = controlsIn(this.steps).filter((name) => !reachable.has(name));
    const tidied = Object.fromEntries(own.map((name) => [name, this.start[name]]));
    const hadFocus = this.card.el.matches(":focus-within");
    this.#move(this.#work ?? { ...this.settled, ...tidied }, 0);
    this.#work = null;
    this.#turnTo(0);
    cast.arrange();
    cast.point([]);
    cast.chooseMain();
    store.emit("bookmark", this.bookmark);
    store.emit("relayout");
    if (hadFocus) this.button.focus();
  }

  /** Go on. What was skipped happens on the way, so that later steps can count on it. */
  next() {
    if (this.#step === this.count) return this.leave();
    const values = this.#completed(this.#step, this.settled, Boolean(this.#asked));
    this.#openings[this.#step + 1] = { values: this.#after(values, this.steps[this.#step].set) };
    this.#enter(this.#step + 1, SECONDS.step);
  }

  back() {
    if (this.#step > 1) this.#enter(this.#step - 1, SECONDS.step);
  }

  /** Start the step on show again. */
  repeat() {
    this.#enter(this.#step, 0);
  }

  /**
   * Judge a prediction as the controls stand, and then let it play out.
   * @param {number | number[] | null} given an option, a place on the plot, or nothing
   */
  answer(given) {
    if (this.#asked) return;
    this.#move(this.#judge(given, this.settled), SECONDS.reveal);
    this.store.emit("bookmark", this.bookmark);
  }

  showSolution() {
    const { task } = this.steps[this.#step - 1];
    this.#move(this.#after(this.settled, task.solution), SECONDS.reveal);
  }

  /**
   * In Present, Page Down gives the answer to an open question and otherwise goes on.
   * @param {HTMLElement} host
   */
  obeyClicker(host) {
    /** @param {KeyboardEvent} event */
    const obey = (event) => {
      if (!host.matches(":fullscreen") || !["PageDown", "PageUp"].includes(event.key)) return;
      event.preventDefault(); // Or a slider that has the focus would leap.
      event.stopPropagation();
      if (event.key === "PageUp") this.back();
      else if (!this.#step) this.begin();
      else if (this.steps[this.#step - 1].ask && !this.#asked) this.answer(null);
      else this.next();
    };
    window.addEventListener("keydown", obey, { capture: true, signal: this.store.life.signal });
  }

  /**
   * @param {number} number
   * @param {number} seconds
   */
  #enter(number, seconds) {
    const { values } = this.#openings[number];
    this.#stage(number, values, seconds);
    this.#move(values, seconds);
    this.store.emit("bookmark", this.bookmark);
  }

  /**
   * Show a step's parts, views and words, without moving a control.
   * @param {number} number
   * @param {Values} values those for which the words are written
   * @param {number} seconds
   */
  #stage(number, values, seconds) {
    const { store, cast } = this;
    const [step, opening, wasOpen] = [this.steps[number - 1], this.#openings[number], this.#step];
    this.#turnTo(number);
    cast.arrange(new Set(step.hidden), this.unused);
    cast.point(step.point);
    cast.chooseMain([step.ask?.panel ?? [], step.point, this.#arrivals(number)].flat());
    this.#look(number, opening, seconds);
    this.#at(values, () => this.card.show(number));
    const panel = cast.panels.get(step.ask?.panel);
    if (panel) this.#guess = new Guess(panel, step.ask, (place) => this.answer(place));
    if (!wasOpen) store.emit("relayout");
  }

  /**
   * Return the keys of the panels that were hidden just before a step. For a task, these are the
   * ones in which it can be done by dragging, and may have come with the last step's answer.
   * @param {number} number
   * @returns {string[]}
   */
  #arrivals(number) {
    const [{ task }, earlier] = [this.steps[number - 1], this.steps[number - 2]];
    const waited = [earlier?.ask ?? earlier, task && earlier].flatMap((at) => at?.hidden ?? []);
    const needed = new Set(controlsIn(task?.solution));
    return waited.filter((key) => {
      const panel = this.cast.panels.get(key);
      return panel && (!task || controlsIn(panel.part).some((name) => needed.has(name)));
    });
  }

  /**
   * Show the verdict and the reason, and return the values to which the answer leads.
   * @param {number | number[] | null} given
   * @param {Values} asked
   */
  #judge(given, asked) {
    const { store, cast, card } = this;
    const { ask, hidden } = this.steps[this.#step - 1];
    this.#asked = asked;
    this.#at(asked, () => {
      card.refresh();
      if (this.#guess) card.judgeGuess(this.#guess.settle(Array.isArray(given) ? given : null));
      else card.judgeChoice(Array.isArray(given) ? null : given, store.number(ask.answer));
    });
    cast.arrange(new Set(ask.hidden), this.unused);
    cast.point([]);
    // A panel that comes with the answer takes the lead, unless a guess is marked on another.
    const waited = hidden.filter((/** @type {string} */ key) => cast.panels.has(key));
    cast.chooseMain([ask.panel ?? [], waited, cast.preferred].flat());
    const values = this.#after(asked, ask.set);
    this.#at(values, () => card.explain());
    return values;
  }

  /** @param {number} number */
  #turnTo(number) {
    const { cast } = this;
    this.#guess?.remove();
    [this.#guess, this.#asked] = [null, null];
    if (!number !== !this.#step) for (const fold of cast.folds) fold.open = number > 0;
    this.#step = number;
    this.#placeCard();
    this.button.textContent = number ? "Leave lesson" : "Guide me";
    if (!number) this.card.hide();
  }

  /** Put the card beside the plots, or above everything as a banner. */
  #placeCard() {
    const { root, cast } = this;
    const [guided, { wide }] = [this.#step > 0, this.store.spec];
    const sliders = [...cast.elements].filter(
      ([key, el]) => el.matches(".ld-controls .ld-slider") && !this.unused.has(key),
    );
    // A projector has width to spare and no height. But beside many sliders the card has no room.
    const projected = root.matches(":fullscreen > *") && innerWidth > 1.25 * innerHeight;
    const banner = guided && ((wide && !projected) || sliders.length > 4);
    root.classList.toggle("ld-guided", guided);
    root.classList.toggle("ld-banner", banner);
    root.classList.toggle("ld-wide", wide && (banner || !guided));
    root.classList.toggle("ld-aside", wide && guided && !banner);
  }

  /**
   * Give the panels the views that they had when the step first began, or the step's camera.
   * @param {number} number
   * @param {Opening} opening
   * @param {number} seconds
   */
  #look(number, opening, seconds) {
    const { store } = this;
    const panels = [...this.cast.panels.values()];
    const { camera } = this.steps[number - 1];
    opening.views ??= panels.map((panel) => panel.view);
    const turned = camera && this.#at(opening.values, () => store.resolve(camera));
    panels.forEach((panel, i) => {
      const view = (panel.part.is3d && turned) || opening.views?.[i];
      if (!panel.part.is3d) panel.view = view;
      else panel.turn(view, seconds);
    });
  }

  /**
   * Work out how each step up to this one opens for a student who only ever presses Next.
   * @param {number} last
   */
  #rehearse(last) {
    const panels = [...this.cast.panels.values()];
    let [values, camera] = [this.start, null];
    for (let number = 1; number <= last; number++) {
      const step = this.steps[number - 1];
      values = this.#after(values, step.set);
      camera = this.#at(values, () => this.store.resolve(step.camera)) ?? camera;
      this.#openings[number] = {
        values,
        views: panels.map(({ part }) => (part.is3d ? camera : null)),
      };
      values = this.#completed(number, values, false);
    }
  }

  /**
   * Return the values once a step's question is answered and its task done.
   * @param {number} number
   * @param {Values} values
   * @param {boolean} answered
   */
  #completed(number, values, answered) {
    const { ask, task } = this.steps[number - 1];
    const shown = ask && !answered ? this.#after(values, ask.set) : values;
    const undone = task && !this.#at(shown, () => this.store.number(task.done) > 0);
    return undone ? this.#after(shown, task.solution) : shown;
  }

  /**
   * @param {Values} values
   * @param {Changes} changes
   * @returns {Values}
   */
  #after(values, changes) {
    const { inputs } = this.store.spec;
    const outcome = Object.entries(this.#at(values, () => this.store.outcome(changes)))
      .filter(([, to]) => [to].flat().every(Number.isFinite))
      .map(([name, to]) => [name, inputs[name].whole ? Math.round(+to) : to]);
    return { ...values, ...Object.fromEntries(outcome) };
  }

  /**
   * Return what `read` gives with the controls at other values, of which nobody else hears.
   * @template Result
   * @param {Values} values
   * @param {() => Result} read
   */
  #at(values, read) {
    const { store } = this;
    const other = this.#differences(values);
    const present = Object.fromEntries(Object.keys(other).map((key) => [key, store.values[key]]));
    store.assign(other);
    const result = read();
    store.assign(present);
    return result;
  }

  /** @param {Values} values */
  #differences(values) {
    const differs = (/** @type {string} */ name) => !same(values[name], this.store.values[name]);
    return Object.fromEntries(Object.entries(values).filter(([name]) => differs(name)));
  }

  /**
   * @param {Values} values
   * @param {number} seconds
   */
  #move(values, seconds) {
    this.#goal = this.#differences(values);
    const moves = Object.keys(this.#goal).length > 0;
    glide(this.store, this, this.#goal, { seconds: moves ? seconds : 0 });
  }
}
