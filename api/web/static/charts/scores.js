// A score over time.

import { INK } from "../colours.js";
import { day, decimal } from "../format.js";
import { chart } from "./plot.js";

export function scoreChart(snapshots) {
  const at = { x: ({ timestamp }) => new Date(timestamp), y: "score" };
  const title = ({ timestamp, score }) => `${day(timestamp)}: ${decimal(score)}`;
  return chart(snapshots.map(title).join(", "), (Plot, width) =>
    Plot.plot({
      width,
      height: 270,
      marginBottom: 36,
      x: { type: "utc", ticks: 5, inset: 10 },
      y: { domain: [0, 1], grid: true, ticks: 5, label: null },
      marks: [Plot.lineY(snapshots, { ...at, stroke: INK, marker: "dot", title, tip: true })],
    }),
  );
}
