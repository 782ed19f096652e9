import { useEffect, type ReactNode } from 'react';
import { QueryPanel } from '../editor/QueryPanel.tsx';
import { Columns, OutputColumn } from '../layout/Columns.tsx';
import { Curtain } from '../layout/Curtain.tsx';
import { DataSection } from '../layout/DataSection.tsx';
import { Resizable } from '../layout/Resizable.tsx';
import { useIsNarrow } from '../layout/useIsNarrow.ts';
import styles from '../layout/Workspace.module.css';
import { Notes } from '../paste/Notes.tsx';
import { PasteNotices } from '../paste/PasteNotices.tsx';
import { LoadedFindNotice } from '../search/SearchControls.tsx';
import { useIsHidden } from '../store/curtain.ts';
import { usePlayground } from '../store/playground.ts';
import { askWhy } from '../store/why.ts';
import { CompareGuide } from './CompareGuide.tsx';
import { ComparedPlans, ComparedResults } from './CompareOutputs.tsx';
import { CompareVerdict } from './CompareVerdict.tsx';
import { OtherQueryPanel } from './OtherQueryPanel.tsx';
import { SearchAndProof } from './SearchAndProof.tsx';
import { useComparison } from './useComparison.ts';

interface Parts {
  readonly summary: ReactNode;
  readonly queryA: ReactNode;
  readonly queryB: ReactNode;
  readonly plans: ReactNode;
  readonly results: ReactNode;
}

/** The "Compare queries" tab. Query A and the data are those of "Optimize". */
export function Compare(): ReactNode {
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

function SideBySide({ queryA, queryB, ...shown }: Parts): ReactNode {
  const inputs = (
    <Resizable
      id="compare-inputs"
      orientation="vertical"
      parts={[
        { name: 'first query', size: 28, leastPixels: 80, content: queryA },
        { name: 'second query', size: 28, leastPixels: 80, content: queryB },
        { name: 'data', size: 44, leastPixels: 36, content: <DataSection /> },
      ]}
    />
  );
  const outputs = <OutputColumn label="How the queries compare" resultsFirst {...shown} />;
  return <Columns inputs={inputs} outputs={outputs} />;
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
