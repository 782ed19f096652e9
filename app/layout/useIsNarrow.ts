import { useSyncExternalStore } from 'react';
import { useProjector } from '../store/projector.ts';

const narrowScreen = matchMedia('(width < 900px), (height < 480px)');
const narrowForLargeText = matchMedia('(width < 1150px), (height < 600px)');

function watchScreen(onChange: () => void): () => void {
  addEventListener('resize', onChange);
  return () => removeEventListener('resize', onChange);
}

/** Whether panels should be stacked rather than side by side. */
export function useIsNarrow(): boolean {
  const screen = useProjector() ? narrowForLargeText : narrowScreen;
  return useSyncExternalStore(watchScreen, () => screen.matches);
}
