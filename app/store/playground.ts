/** The page's state. The other files of this folder change it. */
import { create } from 'zustand';
import type {
  Analysis,
  BugEntry,
  DialectName,
  Inputs,
  LinkState,
  Note,
  PageState,
  PastedEngine,
  Problem,
  Report,
  Scenario,
  Span,
  StepView,
  TabId,
  View,
} from '../../engine/protocol.ts';

export type ScriptPart = Problem['source'];

/** What the two editors hold. */
export type Script = Pick<Scenario, ScriptPart>;

/** Where the scenario on show came from. A link or an example becomes a draft when it is edited. */
export type Origin = Readonly<{ kind: 'link' } | { kind: 'draft'; id: string }>;

/** The latest run. `slow` is `running` for long enough that the page should say so. */
export type Run = Readonly<
  { status: 'running' | 'slow' | 'done' | 'stopped' } | { status: 'failed'; message: string }
>;

/** A report, with the scenario that its spans point into. */
export interface Answer {
  readonly scenario: Scenario;
  readonly report: Report;
}

export interface Plans {
  readonly answer: Answer;
  readonly step: number | 'all';
  readonly view: StepView;
}

/** A pasted script that was shared out between the editors. */
export interface Split {
  readonly source: ScriptPart;
  /** The script, which the notes' spans point into. */
  readonly raw: string;
  /** The editors with the raw paste still in them, for Undo. */
  readonly unsplit: Script;
  /** One for each query in the script, with the edits that were made to it. */
  readonly scripts: readonly Script[];
  /** For each of them, the results that the paste prints. */
  readonly prints?: readonly (readonly string[] | undefined)[];
  readonly chosen: number;
  readonly isEdited?: boolean;
  /** Its tables went after those that were there. */
  readonly isAdded: boolean;
  /** Something of the user's had to make way, and is in an earlier draft. */
  readonly hasForked?: boolean;
  readonly notes: readonly Note[];
}

export interface PlaygroundState {
  readonly scenario: Scenario;
  readonly view: View;
  /** Absent until the address has been read. */
  readonly origin?: Origin;
  /** Counts what was opened, so that editors and panels can start afresh. */
  readonly visit: number;
  readonly gallery: readonly BugEntry[];

  readonly run: Run;
  readonly answer?: Answer;
  /** The latest results and plans. They outlast an error, to keep the screen still during typing. */
  readonly analysed?: Answer;
  readonly plans?: Plans;
  /** Those of the two queries that were last compared. */
  readonly compared?: Inputs;

  /** The query text of the selected plan node. */
  readonly highlight?: Span;
  /** A request to put the caret somewhere, cleared by the editor that meets it. */
  readonly jump?: Readonly<{ source: ScriptPart; offset: number }>;
  readonly split?: Split;
  /** The engine that a paste showed, and the dialect that had been chosen until then. */
  readonly pastedDialect?: Readonly<{ engine: PastedEngine; before?: DialectName }>;
  /** What was last opened, as it was then. */
  readonly opened?: LinkState;
  readonly linkProblem?: string;
  readonly draftUnsaved: boolean;
}

export const BLANK: Scenario = { setup: '', query: '', options: {} };

export const usePlayground = create<PlaygroundState>(() => ({
  scenario: BLANK,
  view: {},
  visit: 0,
  gallery: [],
  run: { status: 'running' },
  draftUnsaved: false,
}));

export function useTab(): TabId {
  return usePlayground(({ view }) => view.tab ?? 'optimize');
}

export function useDialect(): DialectName | undefined {
  return usePlayground(({ scenario }) => scenario.options.dialect);
}

export function isInLesson({ lesson, practice, homework }: View): boolean {
  return (lesson ?? practice ?? homework) !== undefined;
}

export function showSameResults(a: PageState, b: PageState): boolean {
  return (
    a.scenario === b.scenario &&
    (a.view?.tab ?? 'optimize') === (b.view?.tab ?? 'optimize') &&
    a.view?.otherQuery === b.view?.otherQuery
  );
}

/** The opened link's fingerprint, for as long as the page shows the results that it is of. */
export function recordedFingerprint(state: PlaygroundState): LinkState['fingerprint'] {
  const { opened } = state;
  return opened && showSameResults(opened, state) ? opened.fingerprint : undefined;
}

/** The bug whose example the editors hold, whichever bugs are on. */
export function exampleOnShow({ gallery, scenario }: PlaygroundState): BugEntry | undefined {
  return gallery.find(
    ({ example }) => example.query === scenario.query && example.setup === scenario.setup,
  );
}

export function analysisOf(answer: Answer | undefined): Analysis | undefined {
  return answer && answer.report.verdict !== 'error' ? answer.report : undefined;
}

export function selectedStep(view: View, analysis: Analysis | undefined): number | 'all' {
  if (!analysis || view.step === 'all') return 'all';
  if (view.step !== undefined && view.step < analysis.steps.length) return view.step;
  return analysis.culprit ?? 'all';
}

/** Whether a bug is on, a guard is off, or the user has added a rule. */
export function isAtRisk({ bugs, disabledGuards, rules }: Scenario['options']): boolean {
  return [bugs, disabledGuards, rules].some((list) => Boolean(list?.length));
}

export function isBlank(text: string): boolean {
  return !/\S/.test(text);
}

/** An empty editor is not an error to show. */
export function awaitsQuery({ scenario, report }: Answer): boolean {
  return report.verdict === 'error' && report.problem.source === 'query' && isBlank(scenario.query);
}
