import type { StageChoice } from '../../engine/protocol.ts';
import { recordEdit, recordView } from './navigation.ts';
import { usePlayground } from './playground.ts';

const NOTHING_PASTED: readonly string[] = [''];

/** One text, or two to compare. */
export function usePastedTexts(): readonly string[] {
  return usePlayground(({ view }) => view.pasted?.texts ?? NOTHING_PASTED);
}

export function useStageChoice(): StageChoice {
  return usePlayground(({ view }) => view.pasted?.stage ?? 0);
}

export function editPastedTexts(texts: readonly string[]): void {
  usePlayground.setState(({ view }) => ({ view: { ...view, pasted: { texts } } }));
  recordEdit();
}

export function chooseStage(stage: StageChoice): void {
  usePlayground.setState(({ view }) => ({
    view: { ...view, pasted: { texts: view.pasted?.texts ?? NOTHING_PASTED, stage } },
  }));
  recordView();
}
