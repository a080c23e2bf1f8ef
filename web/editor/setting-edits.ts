// A setting that a control changes, such as the dialect after a fix, is a step in the text's own history.
import { invertedEffects } from "@codemirror/commands";
import { StateEffect, type Transaction } from "@codemirror/state";
import { type Settings, settingsIn } from "../state/settings";

interface SettingEdit {
  readonly key: keyof Settings;
  readonly before: Settings[keyof Settings];
  readonly after: Settings[keyof Settings];
}

const settingEdit = StateEffect.define<SettingEdit>();

const editsIn = ({ effects }: Transaction): SettingEdit[] =>
  effects.flatMap((effect) => (effect.is(settingEdit) ? [effect.value] : []));

export const undoableSettings = invertedEffects.of((transaction) =>
  editsIn(transaction).map(({ key, before, after }) => settingEdit.of({ key, before: after, after: before })),
);

/** The effects that make `changes` to `settings`. */
export function settingEdits(settings: Settings, changes: Settings): StateEffect<SettingEdit>[] {
  const changed = settingsIn({ ...settings, ...changes });
  return (Object.keys(changes) as (keyof Settings)[])
    .filter((key) => changed[key] !== settings[key])
    .map((key) => settingEdit.of({ key, before: settings[key], after: changed[key] }));
}

/** Nothing if they stay as they are. One that was typed in since an edit is not undone, as that would lose the typing. */
export function settingsAfter(settings: Settings, transactions: readonly Transaction[]): Settings | undefined {
  const edits = transactions.flatMap(editsIn).filter(({ key, before }) => settings[key] === before);
  if (edits.length === 0) return undefined;
  return settingsIn({ ...settings, ...Object.fromEntries(edits.map(({ key, after }) => [key, after])) });
}
