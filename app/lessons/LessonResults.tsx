import { useMemo, useRef, type ReactNode } from 'react';
import type { Analysis, Scenario } from '../../engine/protocol.ts';
import { counted } from '../../engine/base/wording.ts';
import { PortabilityView } from '../dialects/PortabilityView.tsx';
import { SecondOpinions } from '../engines/SecondOpinions.tsx';
import { Curtain } from '../layout/Curtain.tsx';
import { PlanSection, ResultSection } from '../layout/OutputSections.tsx';
import { Notes } from '../paste/Notes.tsx';
import { columnWidths } from '../results/columnWidths.ts';
import { ResultTable } from '../results/ResultTable.tsx';
import { OptimizerSearch } from '../search/OptimizerSearch.tsx';
import { useIsHidden } from '../store/curtain.ts';
import { analysisOf, awaitsQuery, usePlayground } from '../store/playground.ts';
import { askWhy, useWhy } from '../store/why.ts';
import { PanelHeader } from '../ui/PanelHeader.tsx';
import { Placeholder } from '../ui/Placeholder.tsx';
import { Verdict } from '../verdict/Verdict.tsx';
import { WhyPane } from '../why/WhyPane.tsx';
import styles from './Classroom.module.css';
import type { Lesson } from './lesson.ts';
import { TruthTables } from './TruthTables.tsx';

/** What the playground makes of the query. Only a lesson about the optimizer shows its plans. */
export function LessonResults({ lesson }: { lesson?: Lesson }): ReactNode {
  const isHidden = useIsHidden();
  if (isHidden) return <Curtain />;
  if (lesson?.shows === 'dialects') return <FourDialects />;
  if (lesson?.shows === 'plans') {
    return (
      <>
        <Verdict />
        <Notes />
        <OptimizerSearch />
        <div className={styles.plans}>
          <PlanSection />
        </div>
        <div className={styles.inspector}>
          <ResultSection />
        </div>
      </>
    );
  }
  return (
    <>
      <Notes />
      <WrittenResult />
      {lesson?.shows === 'truth tables' && <TruthTables />}
      {lesson?.shows === 'engines' && <RealDatabases />}
    </>
  );
}

function WrittenResult(): ReactNode {
  const answer = usePlayground((state) => state.answer);
  const isAnswered = usePlayground(
    (state) => state.run.status === 'running' || state.answer?.scenario === state.scenario,
  );
  const analysis = analysisOf(answer);
  if (answer && awaitsQuery(answer)) {
    return <Placeholder title="Your query’s rows will appear here." />;
  }
  if (!answer || !analysis || !isAnswered) return <Verdict />;
  return <Rows scenario={answer.scenario} analysis={analysis} />;
}

function Rows({ scenario, analysis }: { scenario: Scenario; analysis: Analysis }): ReactNode {
  const { original, diff } = analysis;
  const scroller = useRef<HTMLDivElement>(null);
  const question = useWhy((state) => state.question);
  const count = counted(original.rows.length + (original.omitted ?? 0), 'row');
  return (
    <div className={styles.results}>
      <section className={styles.rows} aria-label="Result">
        <PanelHeader
          title={original.status === 'ok' ? `Result · ${count}` : 'The query did not finish'}
        />
        {original.message && <p className={styles.failure}>{original.message}</p>}
        <ResultTable
          scroller={scroller}
          label="Result"
          side="original"
          outcome={original}
          lines={diff.rows}
          widths={columnWidths([original])}
          current={question?.kind === 'result' ? question.line : undefined}
          onAsk={(line) => askWhy({ kind: 'result', line: diff.rows.indexOf(line) })}
        />
      </section>
      <WhyPane scenario={scenario} invites />
    </div>
  );
}

function FourDialects(): ReactNode {
  return (
    <>
      <WrittenResult />
      <section className={styles.extra} aria-label="In four dialects">
        <PanelHeader title="In four dialects" />
        <div className={styles.engines}>
          <PortabilityView />
        </div>
      </section>
    </>
  );
}

function RealDatabases(): ReactNode {
  const scenario = usePlayground((state) => state.analysed?.scenario);
  const dialect = scenario?.options.dialect;
  const options = useMemo(() => ({ optimize: false, dialect }), [dialect]);
  return (
    <div className={styles.extra}>
      <PanelHeader title="Real databases" />
      <div className={styles.engines}>
        {scenario && (
          <SecondOpinions
            setup={scenario.setup}
            query={scenario.query}
            options={options}
            showsRows
          />
        )}
      </div>
    </div>
  );
}
