import { openDocument } from "../../wasm/src/module";
import type { QueryTable } from "../engine/session";

export const passQueries = {
  passes: ({ module, document }) => module.listPasses(document),

  /** The settings' pipeline and what each pass did, without the IR, which may be megabytes each time. */
  pipeline({ module, document, workspace }) {
    const { pipeline: text = "" } = workspace.settings;
    return {
      text,
      outline: module.outlinePipeline(document, text),
      operations: document.summary().operations,
      results: workspace.pipeline.steps.map(({ text: _, ...result }) => result),
    };
  },

  /** The previewed step against the one before. The input is compared with itself. */
  passDiff({ module, workspace }) {
    const { pipeline, passStep, preview } = workspace;
    const open = (text: string) => openDocument(module, text, workspace.settings);
    const textAfter = (count: number) => pipeline.steps[count - 1]?.text ?? pipeline.text;
    const openAfter = (count: number) => {
      const document = open(textAfter(count));
      if (!pipeline.steps[passStep - 1]?.failed) return document;
      // What a failed pass leaves is in the generic form, and that is no change.
      const generic = document.print({ generic: true, locations: document.summary().hasLocations });
      document.delete();
      return open(generic);
    };
    const [before, after] = [openAfter(passStep - 1), openAfter(passStep)];
    const texts = module.diffTexts(before, after);
    before.delete();
    after.delete();
    return { ...texts, changes: preview.changes.counts, firstLine: 1 };
  },

  /** The edit that puts the previewed step in the text's place. Nothing if there is no step, or it failed. */
  passEdit({ workspace }) {
    const step = workspace.pipeline.steps[workspace.passStep - 1];
    return step && !step.failed ? { ...workspace.printedRange, insert: step.text } : undefined;
  },
} satisfies QueryTable;
