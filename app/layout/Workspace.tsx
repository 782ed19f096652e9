import type { ReactNode } from 'react';
import { QueryPanel } from '../editor/QueryPanel.tsx';
import { OptimizerPanel } from '../optimizer/OptimizerPanel.tsx';
import { Notes } from '../paste/Notes.tsx';
import { SplitNotice } from '../paste/SplitNotice.tsx';
import { OptimizerSearch } from '../search/OptimizerSearch.tsx';
import { useIsHidden } from '../store/curtain.ts';
import { useWhy } from '../store/why.ts';
import { Pane } from '../ui/Pane.tsx';
import { Verdict } from '../verdict/Verdict.tsx';
import { Curtain } from './Curtain.tsx';
import { DataSection } from './DataSection.tsx';
import { PlanSection, ResultSection } from './OutputSections.tsx';
import { Resizable } from './Resizable.tsx';
import { useIsNarrow } from './useIsNarrow.ts';
import styles from './Workspace.module.css';

export function Workspace(): ReactNode {
  const isNarrow = useIsNarrow();
  return isNarrow ? <Stacked /> : <SideBySide />;
}

function SideBySide(): ReactNode {
  const isHidden = useIsHidden();
  const inputs = (
    <Resizable
      id="inputs"
      orientation="vertical"
      parts={[
        { name: 'query', size: 27, leastPixels: 80, content: <QueryPanel /> },
        { name: 'data', size: 28, leastPixels: 36, content: <DataSection /> },
        { name: 'optimizer', size: 45, leastPixels: 36, content: !isHidden && <OptimizerPanel /> },
      ]}
    />
  );
  const outputs = isHidden ? (
    <Pane label="Hidden results">
      <Curtain />
    </Pane>
  ) : (
    <Pane label="What the optimizer did">
      <Summary />
      <div className={styles.rest}>
        <Outputs />
      </div>
    </Pane>
  );
  return (
    <Resizable
      id="columns"
      orientation="horizontal"
      parts={[
        { name: 'inputs', size: 28, leastPixels: 330, content: inputs },
        { name: 'outputs', size: 72, leastPixels: 420, content: outputs },
      ]}
    />
  );
}

/** When rows were lost to UNKNOWN under both plans, the results matter more, and come first. */
function Outputs(): ReactNode {
  const resultsFirst = useWhy(({ lead }) => lead !== undefined);
  const share = resultsFirst ? 40 : 32;
  const plans = { name: 'plans', size: 100 - share, leastPixels: 120, content: <PlanSection /> };
  const results = { name: 'results', size: share, leastPixels: 36, content: <ResultSection /> };
  const id = resultsFirst ? 'results-first' : 'outputs';
  return (
    <Resizable
      key={id}
      id={id}
      orientation="vertical"
      parts={resultsFirst ? [results, plans] : [plans, results]}
    />
  );
}

function Stacked(): ReactNode {
  const isHidden = useIsHidden();
  return (
    <>
      {!isHidden && <Summary />}
      <div className={styles.stacked} data-layout={isHidden ? 'hidden' : undefined}>
        <QueryPanel />
        {!isHidden && <ResultSection />}
        {!isHidden && <PlanSection />}
        <DataSection />
        {isHidden ? (
          <div>
            <Curtain />
          </div>
        ) : (
          <OptimizerPanel />
        )}
      </div>
    </>
  );
}

function Summary(): ReactNode {
  return (
    <>
      <Verdict />
      <OptimizerSearch />
      <SplitNotice />
      <Notes />
    </>
  );
}
