// The lesson's card: a step's words, its question or task, and the way on.

import { button, element, longestText, spacer, steady, stillText } from "./dom.js";

const PLACE_IT = "Click or tap the plot to place your guess.";
const YOUR_TURN = "Your turn.";
/** About the longest that is said of a guess. */
const GUESS_ROOM = "✓ Very close. You guessed (1000.0, 1000.0); it is (1000.0, 1000.0). ";

export class Card {
  /** Text that follows the controls, with what it last read. @type {Map<HTMLElement, any[]>} */
  #live = new Map();
  /** @type {any} */
  #step = null;
  /** @type {HTMLButtonElement[]} */
  #options = [];
  #reply = element("div");
  /** @type {{ box: HTMLElement, words: HTMLElement, show: HTMLElement, done?: boolean } | null} */
  #task = null;

  /**
   * @param {import("./store.js").Store} store
   * @param {import("./lesson.js").Lesson} lesson
   */
  constructor(store, lesson) {
    this.store = store;
    this.lesson = lesson;
    this.page = element("div", { class: "ld-page" });
    this.pages = steady(store, element("div", { class: "ld-pages ld-stack" }));
    this.counter = element("span", { class: "ld-counter" });
    this.marks = lesson.steps.map(() => element("i"));
    this.back = button("Back", "back", () => lesson.back());
    this.next = button("Next", "next", () => lesson.next());
    // The words change at every frame of a drag, so a screen reader hears only the turning points.
    this.voice = element("div", { class: "ld-unseen", "aria-live": "polite" });
    const progress = element("div", { class: "ld-progress" }, this.counter, ...this.marks);
    const way = element("div", { class: "ld-way" }, progress, this.back, this.next);
    // Not a <section>, which reveal.js would take for a slide.
    const attributes = { class: "ld-card", role: "group", "aria-label": "Lesson", hidden: true };
    this.el = element("div", attributes, this.pages, way, this.voice);
  }

  focus() {
    this.next.focus({ preventScroll: true });
  }

  hide() {
    this.el.hidden = true;
    this.page.remove();
    this.voice.textContent = "";
  }

  /** @param {number} number */
  show(number) {
    const { lesson, el } = this;
    const step = (this.#step = lesson.steps[number - 1]);
    const hadFocus = el.matches(":focus-within");
    // An unseen copy of every step keeps the card as tall as the tallest.
    if (!this.pages.children.length) this.pages.append(...lesson.steps.map(this.#room, this));
    this.#live.clear();
    [this.#task, this.#options] = [null, []];
    this.page.remove();
    this.page = element("div", { class: "ld-page", "data-guide-step": number });
    this.page.append(this.#follow(element("p", { class: "ld-words" }), step.text));
    if (step.ask) this.#ask(step.ask);
    else if (step.task) this.#setTask();
    this.pages.append(this.page);

    this.counter.textContent = `Step ${number} of ${lesson.count}`;
    this.marks.forEach((mark, i) => mark.classList.toggle("ld-reached", i < number));
    this.next.textContent = number < lesson.count ? "Next" : "Finish";
    this.back.disabled = number === 1;
    el.hidden = false;
    if (hadFocus && !el.querySelector(":focus:enabled")) this.focus();
    this.refresh();
    const choices = this.#options.map((option) => option.textContent).join(", or ");
    const prompt = step.ask ? choices || PLACE_IT : "";
    this.voice.textContent = `${this.counter.textContent}. ${this.store.resolve(step.text)} ${prompt}`;
  }

  /** Bring the words up to date with the controls, and notice when the task is done. */
  refresh() {
    const { store } = this;
    const task = this.#task;
    const done = task && store.number(this.#step.task.done) > 0;
    if (task && done !== task.done) {
      const { praise } = this.#step.task;
      const tick = store.resolve(praise).startsWith("✓") ? "" : "✓ ";
      const words = done ? { $text: [tick, praise] } : YOUR_TURN;
      if (done && task.done === false) this.voice.textContent = store.resolve(words);
      task.done = Boolean(done);
      task.box.classList.toggle("ld-right", task.done);
      this.#follow(task.words, words);
      if (done && task.show.matches(":focus")) this.focus();
      if (done) task.show.remove();
      else task.box.append(task.show);
    }
    for (const [el, [tree, before]] of this.#live) {
      const now = store.resolve(tree);
      if (now === before) continue;
      this.#live.set(el, [tree, now]);
      el.replaceChildren(...stillText(store, tree));
    }
    const waiting = this.#task ? !done : Boolean(this.#step.ask) && !this.#reply.dataset.verdict;
    this.next.classList.toggle("ld-primary", !waiting);
  }

  /**
   * @param {number | null} chosen
   * @param {number} right
   */
  judgeChoice(chosen, right) {
    this.#options.forEach((option, i) => {
      option.ariaDisabled = "true";
      option.ariaPressed = String(i === chosen);
      option.classList.add(i === right ? "ld-right" : i === chosen ? "ld-wrong" : "ld-passed");
    });
    const truth = this.#options[right]?.textContent;
    if (chosen === right) this.#judge("right", "Correct.", "");
    else if (chosen === null) this.#judge("shown", "", `The answer: ${truth}.`);
    else this.#judge("wrong", "Not quite.", `The answer: ${truth}.`);
  }

  /** @param {{ close: boolean, words: string }} result */
  judgeGuess({ close, words }) {
    const hadFocus = this.#reply.matches(":focus-within");
    this.#judge(close ? "right" : "shown", close ? `✓ Very close. ${words}` : words, "");
    if (hadFocus) this.focus();
  }

  /**
   * @param {string} verdict
   * @param {string} seen
   * @param {string} heard what the marked options tell those who can see them
   */
  #judge(verdict, seen, heard) {
    this.#live.clear(); // The question stays as it was asked.
    this.#reply.className = "ld-reply";
    this.#reply.dataset.verdict = verdict;
    this.#reply.replaceChildren(element("b", {}, seen), " ");
    this.voice.textContent = `${seen} ${heard}`;
  }

  /** Say why, in words that stay as they are, and set any task that waited for the answer. */
  explain() {
    const { ask, task } = this.#step;
    this.#reply.append(...stillText(this.store, ask.why));
    if (task) this.#setTask();
    this.refresh();
    this.voice.textContent += ` ${this.store.resolve(ask.why)}`;
  }

  /**
   * @param {HTMLElement} el
   * @param {any} tree
   */
  #follow(el, tree) {
    this.#live.set(el, [tree, null]);
    return el;
  }

  /** @param {any} ask */
  #ask({ options }) {
    const { lesson } = this;
    /** @type {(name: string | number, given: number | null, label: Node | string) => HTMLButtonElement} */
    const answer = (name, given, label) => {
      const el = element("button", { type: "button", "data-answer": name }, label);
      el.addEventListener("click", () => lesson.answer(given));
      return el;
    };
    this.#reply = element("div");
    if (options) {
      this.#options = options.map((/** @type {any} */ option, /** @type {number} */ i) =>
        answer(i, i, this.#follow(element("span"), option)),
      );
      const attributes = { class: "ld-answers", role: "group", "aria-label": "Your prediction" };
      this.page.append(element("div", attributes, ...this.#options));
    } else {
      this.#reply.className = "ld-prompt";
      this.#reply.append(element("span", {}, PLACE_IT), answer("skip", null, "Just tell me"));
    }
    this.page.append(this.#reply);
  }

  #setTask() {
    const words = element("span");
    const show = button("Show me", "show", () => this.lesson.showSolution());
    this.#task = { box: element("div", { class: "ld-prompt" }, words), words, show };
    this.page.append(this.#task.box);
  }

  /** @param {any} step */
  #room({ text, ask, task }) {
    /** @type {(tree: any, name: string, before?: string) => HTMLElement} */
    const room = (tree, name, before = "") => spacer(before + longestText(this.store, tree), name);
    const page = element("div", { class: "ld-page ld-spacer" }, room(text, "ld-words"));
    const answers = ask?.options?.map((/** @type {any} */ option) => room(option, "ld-answer"));
    if (answers) page.append(element("div", { class: "ld-answers" }, ...answers));
    if (ask) page.append(room(ask.why, "ld-reply", answers ? "Not quite. — " : GUESS_ROOM));
    if (!task) return page;
    const praise = room(task.praise, "", "✓ ");
    page.append(element("div", { class: "ld-prompt" }, praise));
    return page;
  }
}
