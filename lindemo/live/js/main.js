// The two ways in: a widget with a kernel behind it, and demos and figures embedded in a page.

import { showAll } from "./embedded.js";
import { showModel } from "./widget.js";

export const showWidget = showModel;
export const showEmbedded = showAll;
