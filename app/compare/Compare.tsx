import { useEffect, type ReactNode } from 'react';
import { QueryPanel } from '../editor/QueryPanel.tsx';
import { Columns, OutputColumn } from '../layout/Columns.tsx';
import { Curtain } from '../layout/Curtain.tsx';
import { DataSection } from '../layout/DataSection.tsx';
import { Resizable } from '../layout/Resizable.tsx';
import { useIsNarrow } from '../layout/useIsNarrow.ts';
import { useQueryRoom } from '../layout/useQueryRoom.ts';
import styles from '../layout/Workspace.module.css';
import { Notes } from '../paste/Notes.tsx';
import { PasteNotices } from '../paste/PasteNotices.tsx';
import { LoadedFindNotice } from '../search/SearchControls.tsx';
import { useIsHidden } from '../store/curtain.ts';
import { usePlayground, type PlaygroundState } from '../store/playground.ts';
import { askWhy } from '../store/why.ts';
import { CompareGuide } from './CompareGuide.tsx';
import { ComparedPlans, ComparedResults } from './CompareOutputs.tsx';
import { CompareVerdict } from './CompareVerdict.tsx';
import { OtherQueryPanel } from './OtherQueryPanel.tsx';
import { SearchAndProof } from './SearchAndProof.tsx';
import { useComparison } from './useComparison.ts';

/** Each editor's share of the height, as a percentage. */
const EDITOR_SHARES = { least: 28, most: 39 };

interface Parts {
  readonly summary: ReactNode;
  readonly queryA: ReactNode;
  readonly queryB: ReactNode;
  readonly plans: ReactNode;
  readonly results: ReactNode;
}

/** The "Compare queries" tab. Query A and the data are those of "Optimize". */
export default function Compare(): ReactNode {
  const visit = usePlayground((state) => state.visit);
  // A question about a row means nothing on another tab.
  useEffect(() => {
    askWhy(undefined);
    return () => askWhy(undefined);
  }, []);
  return <Comparison key={visit} />;
}

function Comparison(): ReactNode {
  const comparison = useComparison();
  const { run, answer, analysed } = comparison;
  const isStale = run.status !== 'done' || answer?.report !== analysed?.report;
  const parts: Parts = {
    summary: (
      <>
        <CompareVerdict {...comparison} />
        <LoadedFindNotice />
        {analysed && answer?.report === analysed.report && <SearchAndProof {...analysed} />}
        <PasteNotices />
        <Notes />
        {answer && !analysed && <CompareGuide />}
      </>
    ),
    queryA: <QueryPanel title="Query A" hasInputs={false} />,
    queryB: <OtherQueryPanel answer={answer} />,
    plans: analysed && <ComparedPlans analysed={analysed} isStale={isStale} />,
    results: analysed && <ComparedResults analysed={analysed} isStale={isStale} />,
  };
  const shown = useIsHidden()
    ? {
        ...parts,
        summary: (
          <div>
            <Curtain />
          </div>
        ),
        plans: undefined,
        results: undefined,
      }
    : parts;
  return useIsNarrow() ? <Stacked {...shown} /> : <SideBySide {...shown} />;
}

function longerQuery({ scenario: { query }, view: { otherQuery = '' } }: PlaygroundState): string {
  return query.length > otherQuery.length ? query : otherQuery;
}

function SideBySide({ queryA, queryB, ...shown }: Parts): ReactNode {
  const { width, height, isLong } = useQueryRoom(longerQuery);
  const share = Math.max(EDITOR_SHARES.least, Math.min(height, EDITOR_SHARES.most));
  const inputs = (
    <Resizable
      id="compare-inputs"
      variant={isLong ? 'long' : undefined}
      orientation="vertical"
      parts={[
        { name: 'first query', size: share, leastPixels: 80, content: queryA },
        { name: 'second query', size: share, leastPixels: 80, content: queryB },
        { name: 'data', size: 100 - 2 * share, leastPixels: 36, content: <DataSection /> },
      ]}
    />
  );
  const outputs = <OutputColumn label="How the queries compare" resultsFirst {...shown} />;
  return <Columns inputs={inputs} outputs={outputs} width={width} />;
}

function Stacked({ summary, queryA, queryB, plans, results }: Parts): ReactNode {
  return (
    <>
      {summary}
      <div className={styles.stacked} data-layout={plans ? 'compare' : 'compare-inputs'}>
        {queryA}
        {queryB}
        <DataSection />
        {results}
        {plans}
      </div>
    </>
  );
}
