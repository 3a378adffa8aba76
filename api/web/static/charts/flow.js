// History flow: edits as columns, and each author's passages as bands that run between them.

import { OTHERS, PEOPLE } from "../colours.js";
import { day, nameOr } from "../format.js";
import { legend } from "../parts/panels.js";
import { chart } from "./plot.js";

const HALF_COLUMN = 0.3;

/** One shape for each colour, since a long page has tens of thousands of bands. */
function shapesOf(flow) {
  const shapes = [...PEOPLE, OTHERS].map((colour) => ({
    type: "MultiPolygon",
    coordinates: [],
    colour,
  }));
  flow.bandColumns.forEach((column, band) => {
    const [start, size, earlier] = [flow.bandStarts, flow.bandSizes, flow.bandEarlierStarts].map(
      (list) => list[band],
    );
    const top = [
      [column - HALF_COLUMN, start],
      [column + HALF_COLUMN, start],
    ];
    if (earlier !== null) top.unshift([column - 1 + HALF_COLUMN, earlier]);
    const bottom = top.map(([x, y]) => [x, y + size]).reverse();
    shapes[Math.min(flow.bandAuthors[band], PEOPLE.length)].coordinates.push([
      [...top, ...bottom, top[0]],
    ]);
  });
  return shapes;
}

export async function flowChart(flow) {
  const shapes = shapesOf(flow);
  const columns = flow.timestamps.length;
  const key = flow.authorNames
    .slice(0, PEOPLE.length)
    .map((name, rank) => [PEOPLE[rank], nameOr(name)]);
  const drawing = await chart("Who wrote each part of the page, edit by edit.", (Plot, width) => {
    const stride = Math.ceil(columns / (width / 130));
    const ticks = [...flow.timestamps.keys()].filter((column) => column % stride === stride >> 1);
    return Plot.plot({
      width,
      height: Math.min(420, 0.8 * width),
      marginLeft: 50,
      x: {
        domain: [-0.5, columns - 0.5],
        ticks,
        tickFormat: (column) => day(flow.timestamps[column]),
      },
      y: {
        domain: [Math.max(1, ...flow.words), 0],
        label: "Words from the top",
        labelArrow: false,
      },
      color: { type: "identity" },
      marks: [Plot.geo(shapes, { fill: (shape) => shape.colour })],
    });
  });
  return [
    legend(flow.authorNames.length > key.length ? [...key, [OTHERS, "Others"]] : key),
    drawing,
  ];
}
