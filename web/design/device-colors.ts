const paletteSize = 8;

/**
 * The CSS colour of the device at `index` in the legend; grey for no device (undefined or negative). Past the palette
 * the hues repeat, darker and then paler, so a colour always needs its label beside it.
 */
export function deviceColor(index: number | undefined): string {
  if (index === undefined || index < 0) return "var(--device-none)";
  const hue = `var(--device-${index % paletteSize})`;
  const round = Math.floor(index / paletteSize) % 3;
  return round === 0 ? hue : `color-mix(in srgb, ${hue} 60%, var(${round === 1 ? "--text" : "--surface"}))`;
}

/** A tint of the device's colour on which `--text` can be read. */
export function deviceTint(index: number | undefined): string {
  return `color-mix(in srgb, ${deviceColor(index)} 18%, var(--surface))`;
}
