import { Split } from "../design/split";
import { EditorPane } from "../editor/editor-pane";
import { ProblemsPane } from "../problems/problems-pane";
import { isNarrow, narrowSide } from "../state/layout";
import { preference } from "../state/preferences";
import { OpenDialog } from "./dialogs";
import { DropZone } from "./drop-zone";
import { Header } from "./header";
import { Notices } from "./notices";
import { StatusLine } from "./status-line";
import { ViewPane } from "./view-pane";
import { ViewTabs } from "./view-tabs";

const textShare = preference<number>("split.text", 41);
const editorShare = preference<number>("split.editor", innerHeight < 850 ? 72 : 78);

export function App() {
  const narrowOnly = narrowSide.value === "text" ? "first" : "second";
  return (
    <div class="app">
      <Header />
      <main class="workspace">
        {isNarrow.value && <ViewTabs />}
        <Split
          label="Width of the text"
          direction="row"
          share={textShare}
          only={isNarrow.value ? narrowOnly : undefined}
        >
          <Split label="Height of the editor" direction="column" share={editorShare}>
            <EditorPane />
            <ProblemsPane />
          </Split>
          <ViewPane />
        </Split>
        <Notices />
      </main>
      <StatusLine />
      <OpenDialog />
      <DropZone />
    </div>
  );
}
