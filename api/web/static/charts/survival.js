// An author's Kaplan-Meier curve, with its 95% limits.

import { INK, PEOPLE } from "../colours.js";
import { counted, percent, whole } from "../format.js";
import { chart } from "./plot.js";

export function survivalChart({ ages, survival, lower, upper }, k) {
  const steps = ages.map((age, n) => ({
    age,
    share: survival[n],
    lower: lower[n],
    upper: upper[n],
  }));
  if (ages[0] > 0) steps.unshift({ age: 0, share: 1, lower: 1, upper: 1 });
  const title = ({ age, share }) => `${percent(share)} outlive ${counted(age, "edit")}`;
  const line = { x: "age", curve: "step-after" };
  const ticks = [0, 1, 3, 10, 30, 100, 300, 1000, 3000, 10000].filter(
    (age) => age <= Math.max(k, ages.at(-1)),
  );
  return chart("The share of phrases that outlive each number of edits.", (Plot, width) =>
    Plot.plot({
      width,
      height: 300,
      marginTop: 28,
      marginBottom: 36,
      x: { type: "symlog", label: "Later edits", ticks, tickFormat: whole },
      y: { domain: [0, 1], tickFormat: "%", label: "Phrases surviving", grid: true },
      marks: [
        Plot.areaY(steps, {
          ...line,
          y1: "lower",
          y2: "upper",
          fill: PEOPLE[0],
          fillOpacity: 0.35,
        }),
        Plot.lineY(steps, { ...line, y: "share", stroke: INK, strokeWidth: 2, title, tip: "x" }),
        k && Plot.ruleX([k], { strokeDasharray: "3 3" }),
        k &&
          Plot.text([k], {
            x: Plot.identity,
            frameAnchor: "bottom",
            text: [`K = ${k}`],
            dx: -20,
            dy: -6,
          }),
      ],
    }),
  );
}
