import { sameSpan } from '../../engine/base/spans.ts';
import type { Report, Warning } from '../../engine/protocol.ts';
import { isUnrun } from '../results/unrun.ts';
import type { ScriptPart } from '../store/playground.ts';
import type { Mark } from './surface.ts';

/** Each costs a pass over the text, and a dump can have thousands. */
const MOST_NOTES = 50;

export function marksOf(
  report: Report,
  source: ScriptPart,
  warnings: readonly Warning[] = [],
): Mark[] {
  const notes = report.notes.filter((note) => note.source === source).slice(0, MOST_NOTES);
  const marks = [
    ...errorsOf(report, source).map((error) => ({ ...error, severity: 'error' as const })),
    ...[...unrunPartsOf(report, source), ...notes].map((note) => ({
      ...note,
      severity: 'note' as const,
    })),
  ].flatMap(({ span, message, severity }) =>
    span && message ? [{ span, message, severity }] : [],
  );
  return [...marks, ...warnings.map((warning) => ({ ...warning, severity: 'warning' as const }))];
}

type Placed = Partial<Pick<Mark, 'span' | 'message'>>;

function unrunPartsOf(report: Report, source: ScriptPart): Placed[] {
  if (source !== 'query' || report.verdict === 'error') return [];
  const { original, opaque } = report;
  const others = opaque.filter(({ span }) => !sameSpan(span, original.span));
  return isUnrun(original) ? [original, ...others] : others;
}

function errorsOf(report: Report, source: ScriptPart): Placed[] {
  if (report.verdict === 'error') return report.problem.source === source ? [report.problem] : [];
  // An error of the optimized plan alone is the optimizer's fault, not the text's.
  const { original } = report;
  return source === 'query' && original.status === 'error' && !isUnrun(original) ? [original] : [];
}
