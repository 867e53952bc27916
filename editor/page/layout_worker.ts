// Lays a graph out in layers with dagre, off the page's thread.

import dagre from "dagre";
import type { Point } from "./protocol";

export interface LayoutJob {
  widths: number[];
  height: number;
  edges: [number, number][];
  labelWidths: number[];
  start: number;
}

// dagre adds a node for each layer that an edge crosses, and its time grows steeply with them.
const mostEdgesInFull = 150;

/** The edges by which a breadth-first search reaches each step, and those between its layers. */
function layered({ widths, edges, start }: LayoutJob): [number, number][] {
  const next: number[][] = widths.map(() => []);
  for (const [from, to] of edges) next[from]?.push(to);
  const depth = new Map<number, number>();
  for (const root of [start, ...widths.keys()]) {
    if (depth.has(root)) continue;
    depth.set(root, 0);
    const found = [root];
    for (const step of found) {
      for (const to of next[step] ?? []) {
        if (depth.has(to)) continue;
        depth.set(to, (depth.get(step) ?? 0) + 1);
        found.push(to);
      }
    }
  }
  return edges.filter(([from, to]) => (depth.get(from) ?? 0) + 1 === depth.get(to));
}

/** Layers of hundreds of steps would make a thin line of the picture, so each becomes a few rows. */
function folded(places: Point[], { widths, height }: LayoutJob): Point[] {
  const extent = (values: number[]) => Math.max(...values) - Math.min(...values) + height;
  const aspect = extent(places.map(({ x }) => x)) / extent(places.map(({ y }) => y));
  if (aspect < 3) return places;
  const squeeze = Math.sqrt(aspect) * 1.3;
  const inOrder = places
    .map((place, step) => ({ ...place, step }))
    .sort((a, b) => a.y - b.y || a.x - b.x);
  const result = [...places];
  let layer = { y: inOrder[0]?.y, top: 0, rowEnds: [] as number[] };
  for (const { x, y, step } of inOrder) {
    if (y !== layer.y)
      layer = { y, top: layer.top + (layer.rowEnds.length + 2) * 2 * height, rowEnds: [] };
    const [middle, half] = [x / squeeze, (widths[step] ?? 0) / 2];
    const free = layer.rowEnds.findIndex((end) => end + 30 <= middle - half);
    const row = free < 0 ? layer.rowEnds.length : free;
    layer.rowEnds[row] = middle + half;
    result[step] = { x: Math.round(middle), y: layer.top + row * 2 * height };
  }
  return result;
}

function layOut(job: LayoutJob): Point[] {
  const full = job.edges.length <= mostEdgesInFull;
  const graph = new dagre.graphlib.Graph();
  const ranker = full ? "network-simplex" : "tight-tree";
  graph.setGraph({ nodesep: full ? 44 : 24, ranksep: full ? 42 : 90, edgesep: 24, ranker });
  // dagre breaks cycles by a search from its first node, so the start goes first. Names that are
  // not numbers keep their order.
  for (const step of new Set([job.start, ...job.widths.keys()]))
    graph.setNode(`s${step}`, { width: job.widths[step] ?? 0, height: job.height });
  for (const [i, [from, to]] of (full ? job.edges : layered(job)).entries()) {
    const width = full ? (job.labelWidths[i] ?? 0) : 0;
    const label = { width, height: width > 0 ? 16 : 0, labelpos: "c" };
    if (from !== to) graph.setEdge(`s${from}`, `s${to}`, { weight: 1, ...label });
  }
  dagre.layout(graph);
  const places = job.widths.map((_, step) => {
    const { x, y } = graph.node(`s${step}`);
    return { x: Math.round(x), y: Math.round(y) };
  });
  return full ? places : folded(places, job);
}

self.onmessage = (event: MessageEvent<LayoutJob>) => self.postMessage(layOut(event.data));
