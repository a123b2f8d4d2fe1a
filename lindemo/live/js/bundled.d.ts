// loader.js makes this module from the bundle.
export const Plotly: any;
export const css: string;
