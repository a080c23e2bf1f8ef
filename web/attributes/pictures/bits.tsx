/** One field of a bit pattern, with its name and meaning under it. */
export function BitField({
  name,
  bits,
  meaning,
  tone,
}: {
  name: string;
  bits: string;
  meaning?: string;
  tone: "sign" | "scale" | "digits";
}) {
  if (!bits) return null;
  return (
    <div class={`bit-field ${tone}`}>
      <div class="bits" role="img" aria-label={`${name} bits ${bits}`}>
        {[...bits].map((bit, at) => (
          <span key={at} data-bit={bit}>
            {bit}
          </span>
        ))}
      </div>
      <p>
        {name} <span class="muted">{meaning}</span>
      </p>
    </div>
  );
}
