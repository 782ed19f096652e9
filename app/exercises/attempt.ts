/** Where a student's attempt lives: a query or data in the playground, the rest in their progress. */
import { useEffect } from 'react';
import type { Attempt, DialectName, PosedExercise, Scenario } from '../../engine/protocol.ts';
import { editText } from '../store/edits.ts';
import { isBlank, usePlayground } from '../store/playground.ts';
import { progressOf, recordProgress, useSaved } from '../store/savedLessons.ts';

export interface QuestionProps<Asked extends PosedExercise = PosedExercise> {
  /** What its progress is kept under. */
  readonly id: string;
  readonly question: Asked;
  readonly dialect?: DialectName;
}

/** The playground never holds a given query, since it would run it and show the answer. */
export function scenarioFor(
  question: PosedExercise,
  attempt: Attempt,
  dialect?: DialectName,
): Scenario {
  const options = dialect ? { dialect } : {};
  switch (question.kind) {
    case undefined:
      return { setup: question.setup, query: attempt.query ?? '', options };
    case 'data':
      return { setup: attempt.setup ?? question.setup, query: '', options };
    case 'rows':
    case 'nullable':
      return { setup: question.setup, query: '', options };
    case 'guards':
      return { setup: '', query: '', options };
  }
}

export function typedIn(question: PosedExercise, { setup, query }: Scenario): Attempt {
  if (question.kind === undefined) return { query };
  return question.kind === 'data' ? { setup } : {};
}

/**
 * The attempt on show. Only typing is recorded, so opening a link leaves an earlier attempt. So does
 * emptying the editor, except in homework, where what is handed in must be what was on show.
 */
export function useAttempt(id: string, question: PosedExercise, isHomework = false): Attempt {
  useSaved();
  const scenario = usePlayground((state) => state.scenario);
  const field = question.kind === 'data' ? 'setup' : question.kind === undefined && 'query';
  useEffect(() => {
    if (!field) return undefined;
    const opened = usePlayground.getState();
    if (opened.scenario[field] === '') editText({ [field]: progressOf(id)[field] ?? '' });
    return usePlayground.subscribe((state, previous) => {
      const text = state.scenario[field];
      const [now, then] = [state.view.lesson?.stage, opened.view.lesson?.stage];
      const isTyped =
        state.visit === opened.visit && now === then && text !== previous.scenario[field];
      if (isTyped && (isHomework || !isBlank(text))) recordProgress(id, { [field]: text });
    });
  }, [id, field, isHomework]);
  return { ...progressOf(id), ...typedIn(question, scenario) };
}
