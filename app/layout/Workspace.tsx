import type { ReactNode } from 'react';
import { QueryPanel } from '../editor/QueryPanel.tsx';
import { OptimizerPanel } from '../optimizer/OptimizerPanel.tsx';
import { Notes } from '../paste/Notes.tsx';
import { SplitNotice } from '../paste/SplitNotice.tsx';
import { Pane } from '../ui/Pane.tsx';
import { Verdict } from '../verdict/Verdict.tsx';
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
  const inputs = (
    <Resizable
      id="inputs"
      orientation="vertical"
      parts={[
        { name: 'query', size: 27, leastPixels: 80, content: <QueryPanel /> },
        { name: 'data', size: 28, leastPixels: 36, content: <DataSection /> },
        { name: 'optimizer', size: 45, leastPixels: 36, content: <OptimizerPanel /> },
      ]}
    />
  );
  const outputs = (
    <Pane label="What the optimizer did">
      <Summary />
      <div className={styles.rest}>
        <Resizable
          id="outputs"
          orientation="vertical"
          parts={[
            { name: 'plans', size: 72, leastPixels: 120, content: <PlanSection /> },
            { name: 'results', size: 28, leastPixels: 36, content: <ResultSection /> },
          ]}
        />
      </div>
    </Pane>
  );
  return (
    <Resizable
      id="columns"
      orientation="horizontal"
      parts={[
        { name: 'inputs', size: 28, leastPixels: 300, content: inputs },
        { name: 'outputs', size: 72, leastPixels: 420, content: outputs },
      ]}
    />
  );
}

function Stacked(): ReactNode {
  return (
    <>
      <Summary />
      <div className={styles.stacked}>
        <QueryPanel />
        <ResultSection />
        <PlanSection />
        <DataSection />
        <OptimizerPanel />
      </div>
    </>
  );
}

function Summary(): ReactNode {
  return (
    <>
      <Verdict />
      <SplitNotice />
      <Notes />
    </>
  );
}
