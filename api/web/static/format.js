// Numbers and dates for people. What is unknown shows as a dash, never as zero.

const known = (format) => (value) => (value === null || value === undefined ? "–" : format(value));
const numbers = (options) => known(new Intl.NumberFormat("en", options).format);

function dates(options) {
  const { format } = new Intl.DateTimeFormat("en-GB", { timeZone: "UTC", ...options });
  return known((moment) => format(new Date(moment)));
}

export const whole = numbers({ maximumFractionDigits: 0 });
export const tenths = numbers({ minimumFractionDigits: 1, maximumFractionDigits: 1 });
export const decimal = numbers({ minimumFractionDigits: 2, maximumFractionDigits: 2 });
export const percent = numbers({ style: "percent" });
export const day = dates({ dateStyle: "medium" });
export const minute = dates({ dateStyle: "medium", timeStyle: "short" });

export const share = (value) => (value > 0 && value < 0.01 ? "<1%" : percent(value));
export const counted = (count, noun) => `${whole(count)} ${noun}${count === 1 ? "" : "s"}`;
export const nameOr = (name) => name ?? "Hidden or unknown";
export const inWords = (constant) =>
  constant[0] + constant.slice(1).toLowerCase().replace("_", " ");
