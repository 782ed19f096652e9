import { create } from 'zustand';
import { usePlayground } from './playground.ts';

interface Loading<Module> {
  readonly module?: Module;
  readonly error?: unknown;
}

/** Loads code that the first verdict does not need, once that verdict is on the screen. */
export function defer<Module>(load: () => Promise<Module>): () => Loading<Module> {
  const useLoading = create<Loading<Module>>(() => ({}));
  const unsubscribe = usePlayground.subscribe(({ run }) => {
    // A slow first run counts too, since the user may want to edit their way out of it.
    if (run.status === 'running') return;
    unsubscribe();
    setTimeout(() => {
      load().then(
        (module) => useLoading.setState({ module }),
        (error: unknown) => useLoading.setState({ error }),
      );
    });
  });
  return useLoading;
}

/** For a part that has no stand-in: a failure to load goes to the error boundary. */
export function required<Module>({ module, error }: Loading<Module>): Module | undefined {
  if (error) throw new Error('Part of the page did not download.', { cause: error });
  return module;
}
