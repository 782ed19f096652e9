import type { ReactNode } from 'react';
import type { Analysis, Scenario } from '../../engine/protocol.ts';
import { SecondOpinions } from '../engines/SecondOpinions.tsx';
import { OtherRowsButton } from '../hypotheses/OtherRowsButton.tsx';
import { ResultsPanel } from '../results/ResultsPanel.tsx';
import { isOnlyPlanned } from '../results/unrun.ts';
import { UnrunResults } from '../results/UnrunResults.tsx';
import { askWhy, selectInspectorTab, useWhy } from '../store/why.ts';
import { TabList, TabPanel, Tabs } from '../ui/Tabs.tsx';
import styles from './Inspector.module.css';
import { IterationsPane } from './IterationsPane.tsx';
import { NodePane } from './NodePane.tsx';
import { WhyPane } from './WhyPane.tsx';

const TABS = [
  { value: 'results', label: 'Results' },
  { value: 'node', label: 'Rows at this node' },
  { value: 'iterations', label: 'Iterations' },
];

const TITLE = (
  <span className={styles.tabRoom}>
    <span className="visually-hidden">Results</span>
  </span>
);

interface InspectorProps {
  readonly scenario: Scenario;
  readonly analysis: Analysis;
}

/** The results with a row's explanation, the rows at a node, or a recursion. Fills its parent. */
export function Inspector({ scenario, analysis }: InspectorProps): ReactNode {
  const tab = useWhy((state) => state.tab);
  const question = useWhy((state) => state.question);
  return (
    <Tabs className={styles.inspector} value={tab} onChange={selectInspectorTab}>
      <div className={styles.tabs}>
        <TabList label="Rows" tabs={TABS} />
      </div>
      <TabPanel value="results" keepMounted>
        {isOnlyPlanned(analysis.original) ? (
          <UnrunResults scenario={scenario} analysis={analysis} title={TITLE} />
        ) : (
          <ResultsPanel
            analysis={analysis}
            title={TITLE}
            tools={analysis.verdict === 'same' && <OtherRowsButton />}
            asked={question?.kind === 'result' ? question.line : undefined}
            onAsk={(line) => askWhy({ kind: 'result', line })}
            aside={
              <WhyPane
                scenario={scenario}
                below={
                  analysis.brokenClaim ? 'The false claim' : analysis.marks && 'Each row’s mark'
                }
              />
            }
            footer={<SecondOpinions {...scenario} isOnPage />}
          />
        )}
      </TabPanel>
      <TabPanel value="node">
        <NodePane scenario={scenario} />
      </TabPanel>
      <TabPanel value="iterations">
        <IterationsPane scenario={scenario} />
      </TabPanel>
    </Tabs>
  );
}
