import { useEffect, useState, type ComponentType } from 'react';
import { usePlayground } from '../store/playground.ts';
import type { SurfaceProps } from './surface.ts';

let loaded: ComponentType<SurfaceProps> | undefined;

/** Monaco, once it is here. It is fetched after the first verdict. */
export function useMonacoSurface(): ComponentType<SurfaceProps> | undefined {
  const started = usePlayground((state) => state.started);
  const [surface, setSurface] = useState(() => loaded);

  useEffect(() => {
    if (!started || surface) return undefined;
    const timer = setTimeout(() => {
      import('./MonacoSurface.tsx').then(
        ({ MonacoSurface }) => {
          loaded = MonacoSurface;
          setSurface(() => MonacoSurface);
        },
        (error: unknown) => console.warn('Monaco did not load, so the text area stays.', error),
      );
    });
    return () => clearTimeout(timer);
  }, [started, surface]);

  return surface;
}
