// The part of dagre that we use. Debian packages no types for it.

declare module "dagre" {
  interface Graph {
    setGraph(options: { nodesep: number; ranksep: number; edgesep: number; ranker: string }): void;
    setNode(name: string, size: { width: number; height: number }): void;
    setEdge(
      from: string,
      to: string,
      options: { weight: number; width: number; height: number; labelpos: string },
    ): void;
    node(name: string): { x: number; y: number };
  }
  const dagre: { graphlib: { Graph: new () => Graph }; layout(graph: Graph): void };
  export default dagre;
}
