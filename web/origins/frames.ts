import type { CallStack } from "../../wasm/src/module";
import { useQuery } from "../engine/use-query";
import { selection } from "../state/store";

export const fileNameOf = (path: string): string => path.split(/[/\\]/).at(-1) ?? path;

/** Of the selected op, once the engine has answered. */
export function useCallStack(): CallStack | undefined {
  const offset = selection.value?.offset;
  return useQuery("callStackAt", offset === undefined ? undefined : [offset]).answer?.value;
}
