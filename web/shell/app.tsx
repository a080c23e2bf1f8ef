import { computed } from "@preact/signals";
import { lazy } from "../design/lazy";
import { Split } from "../design/split";
import { EditorPane } from "../editor/editor-pane";
import { analysis } from "../engine/analysis";
import { ProblemsPane } from "../problems/problems-pane";
import { isNarrow, isUpright, narrowSide } from "../state/layout";
import { lessonPlace } from "../state/lesson";
import { isEmbedded, isPresenting } from "../state/mode";
import { preference } from "../state/preferences";
import { view } from "../state/store";
import { isLog } from "../steps/state";
import { OpenDialog } from "./dialogs";
import { DropZone } from "./drop-zone";
import { Header } from "./header";
import { Notices } from "./notices";
import { StatusLine } from "./status-line";
import { ViewPane } from "./view-pane";
import { isTextATab, ViewTabs } from "./view-tabs";

const textShare = preference<number>("split.text", 41);
const evenTextShare = preference<number>("split.text.lesson", isEmbedded ? 58 : 50);
const lessonTextShare = preference<number>("split.text.lesson.present", 56);
const diffTextShare = preference<number>("split.text.diff", 42);
const lessonShare = preference<number>("split.lesson", 28);
const uprightLessonShare = preference<number>("split.lesson.upright", 40);
const editorShare = preference<number>("split.editor", innerHeight < 850 ? 72 : 78);
const logEditorShare = preference<number>("split.editor.log", 82);
const logShare = preference<number>("split.log", 33);

const hasProblems = computed(() => {
  const { problems = [], dialectProblems = [] } = analysis.value?.value ?? {};
  return problems.length + dialectProblems.length > 0;
});

/** On a projector or in an embed the room goes to what the audience reads: a diff, or else the text. */
const shareOfText = computed(() => {
  if (isPresenting.value && lessonPlace.value) return lessonTextShare;
  if (lessonPlace.value) return evenTextShare;
  if (!isPresenting.value && !isEmbedded) return textShare;
  return ["passes", "diff"].includes(view.value) ? diffTextShare : evenTextShare;
});

const LogPane = lazy("The steps", async () => (await import("../steps/log-pane")).LogPane);

function TextPanes() {
  const listsSteps = isLog.value && !isNarrow.value;
  const isCramped = isEmbedded || isPresenting.value || (isTextATab.value && lessonPlace.value !== undefined);
  const hidesProblems = isCramped && !hasProblems.value;
  return (
    <Split
      label="Height of the editor"
      direction="column"
      share={listsSteps ? logEditorShare : editorShare}
      only={hidesProblems ? "first" : undefined}
    >
      <Split
        label="Height of the steps"
        direction="column"
        share={logShare}
        only={listsSteps && !isPresenting.value ? undefined : "second"}
      >
        {listsSteps && <LogPane />}
        <EditorPane />
      </Split>
      <ProblemsPane />
    </Split>
  );
}

function TextAndView() {
  const isStacked = lessonPlace.value !== undefined && isUpright.value;
  const narrowOnly = narrowSide.value === "text" ? "first" : "second";
  return (
    <>
      {isTextATab.value && <ViewTabs />}
      <Split
        label={isStacked ? "Height of the text" : "Width of the text"}
        direction={isStacked ? "column" : "row"}
        share={shareOfText.value}
        only={isTextATab.value ? narrowOnly : undefined}
      >
        <TextPanes />
        <ViewPane />
      </Split>
    </>
  );
}

const LessonPane = lazy("The lesson", async () => (await import("../lessons/lesson-pane")).LessonPane);

const feet = {
  work: StatusLine,
  present: lazy("Present mode", async () => (await import("../room/present-bar")).PresentBar),
  embed: lazy("The link to irpad", async () => (await import("../room/embed-bar")).EmbedBar),
};

export function App() {
  const mode = isEmbedded ? "embed" : isPresenting.value ? "present" : "work";
  const Foot = feet[mode];
  const lesson = lessonPlace.value && <LessonPane />;
  return (
    <div class="app" data-mode={mode}>
      {mode === "work" && <Header />}
      <main class="workspace">
        {isNarrow.value && lesson}
        {isNarrow.value && isLog.value && <LogPane />}
        <Split
          label="Width of the lesson"
          direction="row"
          share={isUpright.value || isTextATab.value ? uprightLessonShare : lessonShare}
          only={lesson && !isNarrow.value ? undefined : "second"}
        >
          {!isNarrow.value && lesson}
          <TextAndView />
        </Split>
        <Notices />
      </main>
      <Foot />
      <OpenDialog />
      {!isEmbedded && <DropZone />}
    </div>
  );
}
