// Ties each map to its slider and to the run's timeline, and saves it.

type Waypoint = [t: number, x: number, y: number];

/** As in page/timeline.cpp. */
const plot = { left: 160, width: 820 };

function clock(seconds: number): string {
  const two = (part: number) => String(Math.floor(part) % 60).padStart(2, "0");
  const minutes =
    seconds < 3600
      ? Math.floor(seconds / 60)
      : `${Math.floor(seconds / 3600)}:${two(seconds / 60)}`;
  return `${minutes}:${two(seconds)}`;
}

function placeAt(track: Waypoint[], t: number): string {
  const after = track.findIndex(([time]) => time > t);
  const [t0, x0, y0] = track.at(after < 0 ? -1 : Math.max(0, after - 1)) ?? [0, 0, 0];
  const [t1, x1, y1] = track[after] ?? [t0, x0, y0];
  const share = t1 > t0 ? (t - t0) / (t1 - t0) : 0;
  return `translate(${x0 + (x1 - x0) * share} ${y0 + (y1 - y0) * share})`;
}

function download(name: string, type: string, content: string): void {
  const href = URL.createObjectURL(new Blob([content], { type }));
  Object.assign(document.createElement("a"), { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}

function bringToLife(figure: HTMLElement): void {
  const map = figure.querySelector("svg");
  const slider = figure.querySelector("input");
  const output = figure.querySelector("output");
  const timeline = figure.parentElement?.querySelector<SVGSVGElement>(".timeline");
  if (!map || !slider || !output || !timeline) return;
  const [begin, end] = [Number(slider.min), Number(slider.max)];
  const legs = [...map.querySelectorAll<SVGElement>(".leg")].map(({ dataset }) => dataset);
  const movers = [...map.querySelectorAll<SVGElement>(".mover")].map((shape) => ({
    shape,
    track: (shape.dataset.track ?? "")
      .split(" ")
      .map((point) => point.split(",").map(Number) as Waypoint),
    own: legs.filter(({ device }) => device === shape.dataset.device),
  }));
  const cursor = timeline.appendChild(document.createElementNS(timeline.namespaceURI, "path"));
  cursor.setAttribute("class", "cursor");

  const show = () => {
    const t = slider.valueAsNumber;
    const states = movers.map(({ shape, track, own }) => {
      shape.setAttribute("transform", placeAt(track, t));
      const leg = own.filter(({ from }) => Number(from) <= t).at(-1);
      return `${shape.dataset.device} is ${leg?.cause ?? "online"}`;
    });
    output.value = `${clock(t)} ${states.slice(0, 4).join("; ")}`;
    const x = plot.left + (plot.width * (t - begin)) / (end - begin || 1);
    cursor.setAttribute("d", `M${x} 0V${timeline.viewBox.baseVal.height - 16}`);
  };
  slider.oninput = show;
  timeline.onpointerdown = timeline.onpointermove = ({ buttons, clientX, clientY }) => {
    if (buttons !== 1) return;
    const { x } = new DOMPoint(clientX, clientY).matrixTransform(
      timeline.getScreenCTM()?.inverse(),
    );
    slider.valueAsNumber = begin + ((end - begin) * (x - plot.left)) / plot.width;
    show();
  };
  const stem = `map-${figure.parentElement?.id}`;
  for (const button of figure.querySelectorAll("button")) {
    const { geojson } = button.dataset;
    button.onclick = () =>
      geojson
        ? download(`${stem}.geojson`, "application/geo+json", geojson)
        : download(`${stem}.svg`, "image/svg+xml", new XMLSerializer().serializeToString(map));
  }
  slider.parentElement?.removeAttribute("hidden");
  show();
}

for (const figure of document.querySelectorAll<HTMLElement>(".run-map")) bringToLife(figure);

export {};
