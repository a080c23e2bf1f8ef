import type { FunctionComponent } from "preact";
import { useEffect, useErrorBoundary, useState } from "preact/hooks";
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

    const error = renderError ?? loadError;
    if (!error) return Loaded ? <Loaded {...props} /> : null;
    // A browser remembers a failed import until the page is loaded again.
    const retry = renderError ? reset : () => location.reload();
    return (
      <div class="empty" role="alert">
        <p>
          {title} could not be {renderError ? "shown" : "loaded"}: {messageOf(error)}
        </p>
        <button type="button" class="button outlined" onClick={retry}>
          Try again
        </button>
      </div>
    );
  };
}
