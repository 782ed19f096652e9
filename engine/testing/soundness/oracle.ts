/** The real engine that a case is held against. */
import type { WrittenRun } from '../../judge/judge.ts';
import type { Case } from '../generator/index.ts';
import type { Vocabulary } from '../generator/vocabulary.ts';

export type Agreement =
  | 'same rows'
  | 'other rows, in an open order'
  | 'the engine has our rows only without NOT NULL'
  | 'both fail'
  | 'only the engine fails'
  | 'only we fail, in an open order of evaluation'
  | 'we refuse by name'
  | 'not in the engine';

export interface Oracle {
  readonly title: string;
  readonly vocabulary: Vocabulary;
  /** Throws where the engine has another answer. */
  agreementOf(each: Case, subject: WrittenRun): Promise<Agreement>;
  close(): Promise<void>;
}
