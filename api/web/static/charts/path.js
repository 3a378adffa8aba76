// A page's evolutionary path: its edits as points, as far apart as their texts are.

import { STEPS } from "../colours.js";
import { day, inWords, nameOr, whole } from "../format.js";
import { chart } from "./plot.js";

const SYMBOLS = ["circle", "square", "triangle", "diamond", "star", "cross"];
const FEW = 300;

export function pathChart(steps, open) {
  const at = { x: (step) => step.coordinates[0], y: (step) => step.coordinates[1] };
  const title = (step) =>
    `Edit ${whole(step.edit)}: ${inWords(step.kind)}\n${nameOr(step.author)}, ${day(step.timestamp)}`;
  const kinds = Object.keys(STEPS);
  return chart("The page's path. The table below has the same steps.", (Plot, width) => {
    const height = Math.min(460, 0.8 * width);
    const end = (step, text) =>
      Plot.text([step], {
        ...at,
        text: [text],
        dy: -14,
        fill: "currentColor",
        stroke: "white",
        fontWeight: 600,
      });
    const plot = Plot.plot({
      width,
      height,
      // One scale for both axes, so that distances and angles are true.
      projection: {
        type: "reflect-y",
        inset: 28,
        domain: { type: "MultiPoint", coordinates: steps.map((step) => step.coordinates) },
      },
      color: { domain: kinds, range: Object.values(STEPS) },
      symbol: { domain: kinds, range: SYMBOLS, legend: true, tickFormat: inWords },
      marks: [
        Plot.line(steps, {
          ...at,
          curve: "linear",
          stroke: "#9aa7b1",
          strokeWidth: steps.length > FEW ? 0.4 : 1.2,
        }),
        Plot.dot(steps, { ...at, fill: "kind", symbol: "kind", r: steps.length > FEW ? 2 : 4.5 }),
        end(steps[0], "first"),
        end(steps.at(-1), "latest"),
        Plot.tip(steps, Plot.pointer({ ...at, title })),
      ],
    });
    plot.addEventListener("click", () => plot.value && open(plot.value));
    return plot;
  });
}
