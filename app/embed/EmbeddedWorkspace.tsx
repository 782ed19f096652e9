import { useState, type ReactNode } from 'react';
import { QueryPanel } from '../editor/QueryPanel.tsx';
import { Curtain } from '../layout/Curtain.tsx';
import { DataSection } from '../layout/DataSection.tsx';
import { PlanSection, ResultSection } from '../layout/OutputSections.tsx';
import { PasteNotices } from '../paste/PasteNotices.tsx';
import { OptimizerSearch } from '../search/OptimizerSearch.tsx';
import { useIsHidden } from '../store/curtain.ts';
import { Segmented } from '../ui/Segmented.tsx';
import { Verdict } from '../verdict/Verdict.tsx';
import styles from './Embed.module.css';

const PANELS = { Results: ResultSection, Plans: PlanSection, Data: DataSection };

type Panel = keyof typeof PANELS;

const OPTIONS = (Object.keys(PANELS) as Panel[]).map((value) => ({ value, label: value }));

/** The playground in the space of a figure: the query, and one other panel at a time. */
export default function EmbeddedWorkspace(): ReactNode {
  const isHidden = useIsHidden();
  const [panel, setPanel] = useState<Panel>('Results');
  const Panel = isHidden && panel !== 'Data' ? Curtain : PANELS[panel];
  return (
    <div className={styles.workspace}>
      {!isHidden && <Verdict />}
      {!isHidden && <OptimizerSearch />}
      <PasteNotices />
      <div className={styles.panels} data-panel={panel}>
        <div className={styles.query}>
          <QueryPanel />
        </div>
        <div className={styles.choice}>
          <Segmented label="Panel" options={OPTIONS} value={panel} onChange={setPanel} />
        </div>
        <div className={styles.panel}>
          <Panel />
        </div>
      </div>
    </div>
  );
}
