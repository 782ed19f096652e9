import type { ReactNode } from 'react';
import { QueryPanel } from '../editor/QueryPanel.tsx';
import { OptimizerPanel } from '../optimizer/OptimizerPanel.tsx';
import { Notes } from '../paste/Notes.tsx';
import { SplitNotice } from '../paste/SplitNotice.tsx';
import { OptimizerSearch } from '../search/OptimizerSearch.tsx';
import { useIsHidden } from '../store/curtain.ts';
import { inputsOnShow } from '../store/inputs.ts';
import { usePlayground, type PlaygroundState } from '../store/playground.ts';
import { useWhy } from '../store/why.ts';
import { Pane } from '../ui/Pane.tsx';
import { Verdict } from '../verdict/Verdict.tsx';
import { Columns, OutputColumn } from './Columns.tsx';
import { Curtain } from './Curtain.tsx';
import { DataSection } from './DataSection.tsx';
import { PlanSection, ResultSection } from './OutputSections.tsx';
import { Resizable } from './Resizable.tsx';
import { useIsNarrow } from './useIsNarrow.ts';
import styles from './Workspace.module.css';

/** Percentages of the height. In a short window the optimizer, which scrolls anyway, gives way. */
const SHARES =
  innerHeight < 800
    ? { query: 31, data: 34, optimizer: 35 }
    : { query: 27, data: 28, optimizer: 45 };

const FIELD_PIXELS = 27;

/** The fields of parameters must not take the editor's room. */
function roomForQuery(state: PlaygroundState): number {
  const { parameters, now } = inputsOnShow(state);
  const fields = parameters.length + (now === undefined ? 0 : 1);
  return fields === 0 ? 80 : Math.min(220 + fields * FIELD_PIXELS, Math.round(innerHeight * 0.42));
}

export function Workspace(): ReactNode {
  const isNarrow = useIsNarrow();
  return isNarrow ? <Stacked /> : <SideBySide />;
}

function SideBySide(): ReactNode {
  const isHidden = useIsHidden();
  // When rows were lost to UNKNOWN under both plans, the results matter more.
  const resultsFirst = useWhy(({ lead }) => lead !== undefined);
  const queryRoom = usePlayground(roomForQuery);
  const inputs = (
    <Resizable
      id="inputs"
      orientation="vertical"
      parts={[
        { name: 'query', size: SHARES.query, leastPixels: queryRoom, content: <QueryPanel /> },
        { name: 'data', size: SHARES.data, leastPixels: 36, content: <DataSection /> },
        {
          name: 'optimizer',
          size: SHARES.optimizer,
          leastPixels: 36,
          content: !isHidden && <OptimizerPanel />,
        },
      ]}
    />
  );
  const outputs = isHidden ? (
    <Pane label="Hidden results">
      <Curtain />
    </Pane>
  ) : (
    <OutputColumn
      label="What the optimizer did"
      summary={<Summary />}
      plans={<PlanSection />}
      results={<ResultSection />}
      resultsFirst={resultsFirst}
    />
  );
  return <Columns inputs={inputs} outputs={outputs} />;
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
