// What can be told of a lesson without reading it.

/** True of a lesson, and of a Markdown file that is plainly meant as one. */
export const isLesson = (name: string, text: string): boolean =>
  /^irpad-lesson:/m.test(text.slice(0, 1000)) || (name.endsWith(".md") && text.includes("\n### Checks"));

/** A name that a folder's `index.txt` may list. It leads nowhere but into that folder. */
export const isLessonFile = (name: string): boolean => /^[^./\\][^/\\\n]*\.md$/.test(name);

export const lessonFilesIn = (index: string): string[] =>
  index
    .split("\n")
    .map((line) => line.trim())
    .filter(isLessonFile);

/** `03-shapes.md` is `shapes`: the number only gives the order. */
export const lessonIdOf = (file: string): string => file.replace(/^\d+-(?!\.md)|\.md$/g, "");
