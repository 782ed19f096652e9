import { useSyncExternalStore } from 'react';

const narrowScreen = matchMedia('(width < 900px), (height < 480px)');

function watchScreen(onChange: () => void): () => void {
  narrowScreen.addEventListener('change', onChange);
  return () => narrowScreen.removeEventListener('change', onChange);
}

/** Whether panels should be stacked rather than side by side. */
export function useIsNarrow(): boolean {
  return useSyncExternalStore(watchScreen, () => narrowScreen.matches);
}
