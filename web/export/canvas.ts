/** Null while no graph is on screen. */
export function graphCanvas(): SVGSVGElement | null {
  const canvas = document.querySelector<SVGSVGElement>(".graph-canvas");
  return canvas?.getBoundingClientRect().width ? canvas : null;
}
