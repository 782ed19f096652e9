import type { ReactNode } from 'react';
import { QueryPanel } from '../editor/QueryPanel.tsx';
import { OptimizerPanel } from '../optimizer/OptimizerPanel.tsx';
import { Notes } from '../paste/Notes.tsx';
import { PasteNotices } from '../paste/PasteNotices.tsx';
import { OptimizerSearch } from '../search/OptimizerSearch.tsx';
import { useIsHidden } from '../store/curtain.ts';
import { inputsOnShow } from '../store/inputs.ts';
import { analysisOf, usePlayground, type PlaygroundState } from '../store/playground.ts';
import { useWhy } from '../store/why.ts';
import { Pane } from '../ui/Pane.tsx';
import { Verdict } from '../verdict/Verdict.tsx';
import { Columns, OutputColumn } from './Columns.tsx';
import { Curtain } from './Curtain.tsx';
import { DataSection } from './DataSection.tsx';
import { PlanSection, ResultSection } from './OutputSections.tsx';
import { Resizable } from './Resizable.tsx';
import { useIsNarrow } from './useIsNarrow.ts';
import { useQueryRoom } from './useQueryRoom.ts';
import styles from './Workspace.module.css';

/** So many rows fit in the least room that results get. */
const FEW_ROWS = 3;
const FIELD_PIXELS = 27;

/** The fields of parameters must not take the editor's room. */
function leastForQuery(state: PlaygroundState): number {
  const { parameters, now } = inputsOnShow(state);
  const fields = parameters.length + (now === undefined ? 0 : 1);
  return fields === 0 ? 80 : Math.min(220 + fields * FIELD_PIXELS, Math.round(innerHeight * 0.42));
}

function areResultsBrief({ analysed }: PlaygroundState): boolean {
  const analysis = analysisOf(analysed);
  return analysis?.verdict === 'same' && !analysis.marks && analysis.diff.rows.length <= FEW_ROWS;
}

export function Workspace(): ReactNode {
  const isNarrow = useIsNarrow();
  return isNarrow ? <Stacked /> : <SideBySide />;
}

function SideBySide(): ReactNode {
  const isHidden = useIsHidden();
  // When rows were lost to UNKNOWN under both plans, the results matter more.
  const resultsFirst = useWhy(({ lead }) => lead !== undefined);
  const isAsking = useWhy(({ question, tab }) => question !== undefined || tab === 'iterations');
  const isBrief = usePlayground(areResultsBrief) && !isAsking;
  const queryRoom = usePlayground(leastForQuery);
  const { width, height, isLong } = useQueryRoom(({ scenario }) => scenario.query);
  // The optimizer gives way first, down to an even share of what the query leaves.
  const data = Math.min(30, (100 - height) / 2);
  const inputs = (
    <Resizable
      id="inputs"
      variant={isLong ? 'long' : undefined}
      orientation="vertical"
      parts={[
        { name: 'query', size: height, leastPixels: queryRoom, content: <QueryPanel /> },
        { name: 'data', size: data, leastPixels: 36, content: <DataSection /> },
        {
          name: 'optimizer',
          size: 100 - height - data,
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
      isBrief={isBrief}
    />
  );
  return <Columns inputs={inputs} outputs={outputs} width={width} />;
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
      <PasteNotices />
      <Notes />
    </>
  );
}
