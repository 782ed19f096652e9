import { create } from 'zustand';
import { usePlayground } from './playground.ts';

interface Loading<Module> {
  readonly module?: Module;
  readonly error?: unknown;
}

/** Until then, the downloads would only hold the verdict up on a slow device. */
const PATIENCE_MS = 3000;

const afterFirstRun = new Promise<void>((resolve) => {
  const unsubscribe = usePlayground.subscribe(({ run }) => {
    if (run.status === 'running') return;
    // A long first run counts too, since the user may want to edit their way out of it.
    setTimeout(resolve, run.status === 'slow' ? PATIENCE_MS : 0);
    if (run.status !== 'slow') unsubscribe();
  });
});

/** Loads code that the first verdict does not need, once that verdict is on the screen. */
export function defer<Module>(load: () => Promise<Module>): () => Loading<Module> {
  const useLoading = create<Loading<Module>>(() => ({}));
  void afterFirstRun.then(load).then(
    (module) => useLoading.setState({ module }),
    (error: unknown) => useLoading.setState({ error }),
  );
  return useLoading;
}

/** For a part that has no stand-in: a failure to load goes to the error boundary. */
export function required<Module>({ module, error }: Loading<Module>): Module | undefined {
  if (error) throw new Error('Part of the page did not download.', { cause: error });
  return module;
}
