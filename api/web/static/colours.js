// Paul Tol's and ColorBrewer's schemes, which the colour-blind can tell apart.

export const PEOPLE = ["#77aadd", "#ee8866", "#eedd88", "#44bb99", "#ffaabb", "#99ddff", "#bbcc33"];
export const OTHERS = "#dddddd";
export const INK = "#17405c";

// Both run from dark, for text to look at twice, to clear.
export const ORANGES = ["#fd9a4d", "#fdbe85", "#fdd9b4", "#feeedd", "transparent"];
export const BLUES = ["#7db8dc", "#a8cee4", "#cfe1f2", "#e8f1fa", "transparent"];
export const UNRATED = "repeating-linear-gradient(135deg, #dcdaea 0 3px, #f6f5fa 3px 6px)";

export const STEPS = {
  GROWTH: "#4477aa",
  REPLACEMENT: "#ccbb44",
  REMOVAL: "#66ccee",
  REVERT: "#ee6677",
  EDIT_WAR: "#aa3377",
  UNCHANGED: "#bbbbbb",
};

export const pale = (colour) => `color-mix(in srgb, ${colour} 48%, white)`;
