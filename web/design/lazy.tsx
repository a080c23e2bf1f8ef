import type { FunctionComponent } from "preact";
import { useEffect, useErrorBoundary, useState } from "preact/hooks";
import { reloading } from "./failed-import";
import { Failure } from "./failure";
import { messageOf } from "./format";

/** A component whose code is fetched when it is first shown. If it fails to load or to render, only its own place says so. */
export function lazy<Props extends object>(
  title: string,
  load: () => Promise<FunctionComponent<Props>>,
): FunctionComponent<Props> {
  let Loaded: FunctionComponent<Props> | undefined;

  return (props) => {
    const [renderError, reset] = useErrorBoundary(reportError) as [unknown, () => void];
    const [loadError, setLoadError] = useState<unknown>();
    const [, setReady] = useState(false);
    useEffect(() => {
      load().then((component) => {
        Loaded = component;
        setReady(true);
      }, setLoadError);
    }, []);

    if (renderError) {
      return (
        <Failure onRetry={reset}>
          {title} could not be shown: {messageOf(renderError)}
        </Failure>
      );
    }
    if (loadError) {
      return (
        <Failure onRetry={reloading.run} retryLabel={reloading.label}>
          {title} could not be loaded: {messageOf(loadError)}.
        </Failure>
      );
    }
    return Loaded ? <Loaded {...props} /> : null;
  };
}
