// Evaluates a recorded graph on demand, redoing only what a changed input reaches.

import { PRIMITIVES } from "./primitives.js";

/** @param {string} packed little-endian doubles in base64 */
export function floats(packed) {
  const text = atob(packed);
  const bytes = new Uint8Array(text.length);
  for (let i = 0; i < text.length; i++) bytes[i] = text.charCodeAt(i);
  return new Float64Array(bytes.buffer);
}

export class Graph {
  /** @param {import("./primitives.js").Node[]} nodes each after its arguments */
  constructor(nodes) {
    this.nodes = nodes;
    this.arrays = nodes.map(({ op, shape, data }) =>
      op === "constant" ? floats(data) : new Float64Array(shape.reduce((a, b) => a * b, 1)),
    );
    /** The inputs and kernel results that each node depends on. @type {Set<number>[]} */
    this.sources = [];
    nodes.forEach(({ op, args }, id) => {
      const given = op === "input" || op === "kernel";
      this.sources.push(new Set(given ? [id] : args.flatMap((arg) => [...this.sources[arg]])));
    });
    this.stale = nodes.map(({ op }) => op in PRIMITIVES);
  }

  /**
   * Set an input or a kernel result. Too few numbers are padded with NaN.
   * @param {number} id
   * @param {number | ArrayLike<number>} value
   */
  set(id, value) {
    this.arrays[id].fill(NaN).set(typeof value === "number" ? [value] : value);
    for (let later = id + 1; later < this.nodes.length; later++) {
      if (this.sources[later].has(id)) this.stale[later] = true;
    }
  }

  /**
   * Return a node's numbers, which stay valid until the next `set`.
   * @param {number} id
   */
  get(id) {
    // A stack, not recursion: a recorded loop can be thousands of nodes deep.
    const stack = [id];
    while (stack.length) {
      const top = stack[stack.length - 1];
      const node = this.nodes[top];
      const waiting = this.stale[top] ? node.args.filter((arg) => this.stale[arg]) : [];
      if (waiting.length) {
        stack.push(...waiting);
        continue;
      }
      if (this.stale[top]) {
        PRIMITIVES[node.op](
          this.arrays[top],
          node.args.map((arg) => this.arrays[arg]),
          node,
        );
      }
      this.stale[top] = false;
      stack.pop();
    }
    return this.arrays[id];
  }
}
