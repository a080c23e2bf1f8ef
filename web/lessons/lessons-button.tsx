import { showCourse } from "../state/dialogs";
import { hasFoundLessons } from "../state/lesson";

/** It calls for attention until it has been used once. */
export function LessonsButton() {
  return (
    <button type="button" class="button lessons-button" data-new={!hasFoundLessons.value} onClick={showCourse}>
      {!hasFoundLessons.value && <span class="lessons-invitation">New to IR? Try the</span>}
      Lessons
    </button>
  );
}
