import { search, searchKeymap } from "@codemirror/search";
import { keymap } from "@codemirror/view";

export { openSearchPanel } from "@codemirror/search";

export const searchExtension = [search({ top: true }), keymap.of(searchKeymap)];
