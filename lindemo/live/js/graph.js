// Evaluates a recorded graph on demand, redoing only what a changed input reaches.

import { stridesOf } from "./elementwise.js";
import { PRIMITIVES } from "./primitives.js";

/** @typedef {import("./primitives.js").Node} Node */

/** @type {Record<string, new (buffer: ArrayBuffer) => ArrayLike<number>>} */
const TYPES = { u1: Uint8Array, i2: Int16Array, i4: Int32Array, f4: Float32Array };

/** @param {string} packed little-endian doubles in base64, or "type/divisor:" and a smaller type */
export function floats(packed) {
  const colon = packed.indexOf(":");
  const text = atob(packed.slice(colon + 1));
  const bytes = new Uint8Array(text.length);
  for (let i = 0; i < text.length; i++) bytes[i] = text.charCodeAt(i);
  if (colon < 0) return new Float64Array(bytes.buffer);
  const [type, divisor] = packed.slice(0, colon).split("/");
  const numbers = new Float64Array(new TYPES[type](bytes.buffer));
  for (let i = 0, by = +divisor; i < numbers.length; i++) numbers[i] /= by;
  return numbers;
}

/** Whether a node is an unbroken stretch of its argument, and so needs no copy. @param {Node} node */
const isStretch = ({ op, shape, strides }) =>
  op === "view" && stridesOf(shape).every((stride, i) => shape[i] < 2 || stride === strides[i]);

/**
 * @param {Node[]} nodes
 * @param {Float64Array[]} arrays those of the first nodes, if they have some already
 */
function allocate(nodes, arrays = []) {
  for (const node of nodes.slice(arrays.length)) {
    const size = node.shape.reduce((a, b) => a * b, 1);
    if (node.op === "constant") arrays.push(floats(node.data));
    else if (!isStretch(node)) arrays.push(new Float64Array(size));
    else arrays.push(arrays[node.args[0]].subarray(node.offset, node.offset + size));
  }
  return arrays;
}

/**
 * Return what works out a node from its arguments, or null if there is nothing to do.
 * @param {Node[]} nodes
 * @param {Float64Array[]} arrays
 * @param {number} id
 */
function prepare(nodes, arrays, id) {
  const node = nodes[id];
  const primitive = node.op === "iterate" ? iterate : PRIMITIVES[node.op];
  if (!primitive || isStretch(node) || !arrays[id].length) return null;
  const shapes = node.args.map((arg) => nodes[arg].shape);
  const args = node.args.map((arg) => arrays[arg]);
  return primitive(arrays[id], args, node, shapes);
}

/** @type {import("./primitives.js").Primitive} */
function iterate(out, [start, ...outside], { body, result, shape }) {
  const [state, index] = [new Float64Array(start.length), new Float64Array(1)];
  const arrays = allocate(body, [state, index, ...outside]);
  const steps = body.flatMap((_, id) => prepare(body, arrays, id) ?? []);
  return () => {
    state.set(start);
    out.set(start);
    for (let i = 1; i < shape[0]; i++) {
      index[0] = i - 1;
      for (const step of steps) step();
      state.set(arrays[result]);
      out.set(state, i * state.length);
    }
  };
}

export class Graph {
  /** @param {Node[]} nodes each after its arguments */
  constructor(nodes) {
    this.nodes = nodes;
    this.arrays = allocate(nodes);
    /** The inputs and kernel results that each node depends on. @type {Set<number>[]} */
    this.sources = [];
    /** The nodes that depend on each of those. @type {number[][]} */
    this.reached = nodes.map(() => []);
    nodes.forEach(({ op, args }, id) => {
      const given = op === "input" || op === "kernel";
      this.sources.push(new Set(given ? [id] : args.flatMap((arg) => [...this.sources[arg]])));
      if (!given) for (const source of this.sources[id]) this.reached[source].push(id);
    });
    this.stale = nodes.map(({ op, args }) => op !== "kernel" && args.length > 0);
    /** Made when a node is first needed. @type {((() => void) | null | undefined)[]} */
    this.work = nodes.map(() => undefined);
  }

  /**
   * Set an input or a kernel result. Too few numbers are padded with NaN.
   * @param {number} id
   * @param {number | ArrayLike<number>} value
   */
  set(id, value) {
    if (Object.is(value, this.arrays[id][0]) && this.arrays[id].length === 1) return;
    this.arrays[id].fill(NaN).set(typeof value === "number" ? [value] : value);
    for (const later of this.reached[id]) this.stale[later] = true;
  }

  /**
   * Return a node's numbers, which stay valid until the next `set`. They must not be changed.
   * @param {number} id
   */
  get(id) {
    const { nodes, arrays, stale, work } = this;
    // A stack, not recursion: a recorded loop can be thousands of nodes deep.
    const stack = stale[id] ? [id] : [];
    while (stack.length) {
      const depth = stack.length;
      const top = stack[depth - 1];
      if (stale[top]) {
        for (const arg of nodes[top].args) if (stale[arg]) stack.push(arg);
        if (stack.length > depth) continue;
        if (work[top] === undefined) work[top] = prepare(nodes, arrays, top);
        work[top]?.();
        stale[top] = false;
      }
      stack.pop();
    }
    return arrays[id];
  }
}
