import type { Evidence } from '../../engine/protocol.ts';

export const EVIDENCE_MEANINGS: Record<Evidence, string> = {
  stated: 'The report gives the mechanism, and the model follows it.',
  inferred:
    'The report gives only the symptom. The mechanism is our inference, and the real one may differ.',
  constructed:
    'The report gives only a wrong nullability flag. The wrong result is our own construction, to show what such a flag can do.',
  suggested:
    'The report suggests this as a fix. The model takes the suggestion at its word: it is not code that the engine shipped.',
};

const SQL_WORDS = /\b(not in|in(?= list)|cte|case|limit|null)\b/g;

/** `multi-column-not-in` reads "Multi column NOT IN". */
export function kindLabel(kind: string): string {
  const words = kind.replaceAll('-', ' ').replace(SQL_WORDS, (word) => word.toUpperCase());
  return words.charAt(0).toUpperCase() + words.slice(1);
}
