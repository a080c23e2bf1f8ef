import { analysis, isAnalysed } from "../engine/analysis";
import { editSettings } from "../state/actions";
import { isNarrow } from "../state/layout";
import type { Settings } from "../state/settings";
import { source } from "../state/store";
import { currentSyntax } from "./syntax";

/** Says which syntax the text is read in, and lets one overrule the detection. */
export function SyntaxPicker() {
  const syntaxes = analysis.value?.value.syntaxes;
  if (!syntaxes) return null;
  const chosen = source.value.settings.syntax ?? "auto";
  const detected = chosen === "auto" && currentSyntax.value;
  return (
    <select
      class="syntax-picker"
      aria-label="Syntax"
      title="The syntax that the text is read in"
      aria-busy={!isAnalysed.value}
      value={chosen}
      onChange={({ currentTarget }) => editSettings({ syntax: currentTarget.value } as Settings)}
    >
      <option value="auto">
        {detected ? `${detected.title}${isNarrow.value ? "" : ", detected"}` : "Detect the syntax"}
      </option>
      {syntaxes.map(({ name, title }) => (
        <option key={name} value={name}>
          {isNarrow.value ? `As ${title}` : title}
        </option>
      ))}
    </select>
  );
}
