// One view's state: the controls' values, what follows from them, and who redraws when.

import { Graph, floats } from "./graph.js";
import { formatNumber } from "./text.js";
import { Watchers } from "./watchers.js";

/**
 * @typedef {any} Tree JSON in which {$: id} is a node's value, and $number, $pick and $text are live
 * @typedef {number | number[]} Value
 * @typedef {Record<string, Value>} Values
 * @typedef {{ at: Value[], data?: string, error?: string }} Answer a kernel call's result
 * @typedef {{ control: string, to: { $: number } }[]} Changes
 * @typedef {object} Snapshot
 * @property {any} spec
 * @property {Values} values
 * @property {Answer[][]} answers for each call
 * @property {Record<string, string>} disabled controls that cannot move, and why
 * @property {Record<string, number[]>} offered controls that can take only these values
 */

const MAX_ANSWERS = 256;

/** @type {(a: unknown, b: unknown) => boolean} */
export const same = (a, b) => JSON.stringify(a) === JSON.stringify(b);

/** Events: "edit" when the user changes controls, "settle" when a gesture ends, "frame". */
export class Store extends EventTarget {
  /** @param {Snapshot} snapshot */
  constructor({ spec, values, answers, disabled, offered }) {
    super();
    this.spec = spec;
    this.disabled = disabled;
    this.offered = offered;
    this.graph = new Graph(spec.nodes);
    /** @type {Values} */
    this.values = {};
    /** @type {Map<string, Answer>[]} */
    this.known = answers.map((list) => new Map(list.map((one) => [JSON.stringify(one.at), one])));
    /** The answer on show for each call. @type {Answer[]} */
    this.shown = [];
    this.watchers = new Watchers(
      () => Boolean(this.held?.size),
      () => this.emit("frame"),
    );
    /** The button whose glide is running. @type {object | null} */
    this.glider = null;
    /** The controls changed since the pointer went down, while it is down. @type {Set<string> | null} */
    this.held = null;
    /** Whether the kernel that was behind it has gone. */
    this.alone = false;
    this.life = new AbortController();
    this.assign(values);
  }

  close() {
    this.watchers.stop();
    this.glider = null;
    this.life.abort();
  }

  /**
   * @param {string} type
   * @param {unknown} [detail]
   */
  emit(type, detail) {
    this.dispatchEvent(new CustomEvent(type, { detail }));
  }

  /**
   * @param {Tree} tree
   * @returns {any} the tree with its present values filled in
   */
  resolve(tree) {
    if (tree === null || typeof tree !== "object") return tree;
    if (Array.isArray(tree)) return tree.map((child) => this.resolve(child));
    if ("$" in tree) {
      const [flat, { shape }] = [this.graph.get(tree.$), this.graph.nodes[tree.$]];
      if (!shape.length) return tree.boolean ? flat[0] > 0 : flat[0];
      if (shape.length === 1) return flat;
      return Array.from({ length: shape[0] }, (_, i) =>
        flat.subarray(i * shape[1], (i + 1) * shape[1]),
      );
    }
    if ("$number" in tree) return formatNumber(this.number(tree.$number), tree.format);
    if ("$pick" in tree)
      return this.resolve(tree.options[Math.floor(this.number(tree.$pick))] ?? "");
    if ("$text" in tree) return this.resolve(tree.$text).join("");
    const filled = { ...tree };
    for (const key in tree)
      if (typeof tree[key] === "object") filled[key] = this.resolve(tree[key]);
    return filled;
  }

  /** @param {{ $: number }} reference */
  number(reference) {
    return this.graph.get(reference.$)[0];
  }

  /**
   * @param {Tree} tree
   * @returns {number[]} the inputs on which it depends
   */
  sources(tree) {
    if (tree === null || typeof tree !== "object") return [];
    if ("$" in tree) return [...this.graph.sources[tree.$]];
    return [...new Set(Object.values(tree).flatMap((child) => this.sources(child)))];
  }

  /**
   * Call `draw` now, and in each frame in which something in `tree` has changed.
   * @param {Tree} tree
   * @param {() => void} draw
   * @param {{ urgent?: boolean }} [options] what is not urgent may skip frames of a slow drag
   */
  watch(tree, draw, { urgent = false } = {}) {
    this.watchers.add(this.sources(tree), draw, urgent);
    draw();
  }

  /**
   * @param {number} node
   * @param {number | ArrayLike<number>} value
   */
  #set(node, value) {
    this.graph.set(node, value);
    this.watchers.note(node);
  }

  /** @param {Values} values set exactly, without telling Python */
  assign(values) {
    for (const [name, value] of Object.entries(values)) {
      this.values[name] = value;
      this.#set(this.spec.inputs[name].node, value);
    }
    this.known.forEach((known, call) =>
      this.#show(call, known.get(JSON.stringify(this.position(call)))),
    );
  }

  /**
   * @param {number} call
   * @returns {Value[]} the values of the controls that the call depends on
   */
  position(call) {
    return this.spec.calls[call].controls.map((/** @type {string} */ name) => this.values[name]);
  }

  /** Whether anything on show belongs to an earlier setting of the controls. */
  get waiting() {
    return this.known.some((_, call) => !same(this.shown[call]?.at, this.position(call)));
  }

  /** @param {Answer[]} answers one for each call, from the kernel */
  receive(answers) {
    answers.forEach((answer, call) => {
      const known = this.known[call];
      if (known.size >= MAX_ANSWERS && !answer.error) known.clear();
      if (!answer.error) known.set(JSON.stringify(answer.at), answer);
      this.#show(call, known.get(JSON.stringify(this.position(call))) ?? answer);
    });
  }

  /**
   * @param {number} call
   * @param {Answer | undefined} answer
   */
  #show(call, answer) {
    if (!answer || answer === this.shown[call]) return;
    this.shown[call] = answer;
    this.#set(this.spec.calls[call].node, floats(answer.data ?? ""));
  }

  /**
   * Work out new values for controls.
   * @param {Changes} changes
   * @returns {Values}
   */
  outcome(changes) {
    return Object.fromEntries(
      changes.map(({ control, to }) => {
        const flat = this.graph.get(to.$);
        return [control, this.graph.nodes[to.$].shape.length ? [...flat] : flat[0]];
      }),
    );
  }

  /**
   * Apply what the user did.
   * @param {Values} values
   * @param {object | null} [glider] the button behind it, if it is a step of a glide
   */
  edit(values, glider = null) {
    this.glider = glider;
    /** @type {Values} */
    const allowed = {};
    for (const [name, value] of Object.entries(values)) {
      if (name in this.disabled || ![value].flat().every(Number.isFinite)) continue;
      const nearest = this.offered[name]?.reduce((a, b) =>
        Math.abs(b - +value) < Math.abs(a - +value) ? b : a,
      );
      allowed[name] = nearest ?? (this.spec.inputs[name].whole ? Math.round(+value) : value);
    }
    this.#commit(allowed);
    this.#extendTrails(true);
  }

  /** End a gesture. */
  settle() {
    this.#extendTrails(false);
    this.emit("settle");
  }

  reset() {
    const inputs = Object.entries(this.spec.inputs);
    this.edit(Object.fromEntries(inputs.map(([name, { start }]) => [name, start])));
    this.settle();
    this.emit("reset");
  }

  /** @param {Values} values */
  #commit(values) {
    this.assign(values);
    for (const name of Object.keys(values)) this.held?.add(name);
    this.emit("edit", Object.keys(values));
  }

  /** @param {boolean} midway */
  #extendTrails(midway) {
    for (const { control, follows, continuous } of this.spec.trails) {
      if (midway && !continuous) continue;
      const [trail, latest] = [[this.values[control]].flat(), [...this.graph.get(follows)]];
      if (same(trail.slice(-latest.length), latest) || !latest.every(Number.isFinite)) continue;
      const room = this.graph.get(this.spec.inputs[control].node).length;
      this.#commit({ [control]: [...trail, ...latest].slice(-room) });
    }
  }
}
