import { useState, type ReactNode } from 'react';
import { useOptimizerPanel } from '../../store/optimizerPanel.ts';
import { usePlayground } from '../../store/playground.ts';
import { Button } from '../../ui/Button.tsx';
import { Dialog } from '../../ui/Dialog.tsx';
import { Placeholder } from '../../ui/Placeholder.tsx';
import { Verdict } from '../../verdict/Verdict.tsx';
import { RuleBrowser, type RuleFilter } from './RuleBrowser.tsx';
import styles from './Rules.module.css';
import { useRules } from './useRules.ts';

const NO_FILTER: RuleFilter = { search: '', scope: 'all' };

export default function RulesTab(): ReactNode {
  const { rules, error } = useRules();
  const sought = useOptimizerPanel((state) => state.sought);
  const visit = usePlayground((state) => state.visit);
  const [filter, setFilter] = useState(NO_FILTER);
  /** Opening an example is a new visit, which closes the larger view. */
  const [enlargedAt, setEnlargedAt] = useState<number>();

  const [lastSought, setLastSought] = useState(sought);
  if (sought !== lastSought) {
    setLastSought(sought);
    if (sought) setFilter(NO_FILTER);
  }

  if (error !== undefined) {
    return (
      <Placeholder role="alert" title="The rules did not load.">
        <p>{error}</p>
      </Placeholder>
    );
  }
  if (!rules) return <Placeholder title="Loading the rules…" />;

  const shared = { rules, filter, sought, onFilter: setFilter };
  return (
    <>
      <RuleBrowser {...shared}>
        <Button size="small" onClick={() => setEnlargedAt(visit)}>
          Enlarge
        </Button>
      </RuleBrowser>
      {enlargedAt === visit && (
        <Dialog title="Rules and guards" wide onClose={() => setEnlargedAt(undefined)}>
          <div className={styles.enlarged}>
            <RuleBrowser {...shared} />
            <Verdict />
          </div>
        </Dialog>
      )}
    </>
  );
}
