import { useState, type ReactNode } from 'react';
import type { StepReport } from '../../engine/database/report.ts';
import { counted, plainText } from '../../engine/values/wording.ts';
import { Button } from '../ui/Button.tsx';
import { classNames } from '../ui/classNames.ts';
import { Icon } from '../ui/Icon.tsx';
import { PhraseText } from '../ui/PhraseText.tsx';
import { Popover } from '../ui/Popover.tsx';
import type { StepChoice } from './chips.ts';
import styles from './StepList.module.css';

interface StepListProps {
  readonly steps: readonly StepReport[];
  readonly culprit: number | null;
  readonly selected: StepChoice;
  readonly onSelect: (step: number) => void;
}

/** Every step with its explanation, to skim and search. */
export function StepList(props: StepListProps): ReactNode {
  const [open, setOpen] = useState(false);
  const trigger = (
    <Button size="small">
      {counted(props.steps.length, 'step')} <Icon name="down" size={11} />
    </Button>
  );

  function choose(step: number): void {
    props.onSelect(step);
    setOpen(false);
  }

  return (
    <Popover label="Every step" trigger={trigger} open={open} onOpenChange={setOpen}>
      <SearchableSteps {...props} onSelect={choose} />
    </Popover>
  );
}

function SearchableSteps({ steps, culprit, selected, onSelect }: StepListProps): ReactNode {
  const [search, setSearch] = useState('');
  const wanted = search.trim().toLowerCase();
  const matches = [...steps.entries()].filter(([index, step]) =>
    searchText(step, index).includes(wanted),
  );
  return (
    <>
      <input
        className={styles.search}
        type="search"
        aria-label="Search the steps"
        placeholder="Search by rule, table or column"
        value={search}
        onChange={(event) => setSearch(event.target.value)}
      />
      <ol className={styles.list}>
        {matches.map(([index, step]) => (
          <li key={index} ref={index === selected ? scrollToRow : undefined}>
            <button
              type="button"
              className={classNames(styles.step, index === culprit && styles.guilty)}
              aria-current={index === selected ? 'step' : undefined}
              onClick={() => onSelect(index)}
            >
              <span className={styles.number}>{index + 1}</span>
              <strong>
                {step.title}
                {index === culprit && ' · first to change the result'}
              </strong>
              <span className={styles.explanation}>
                <PhraseText phrase={step.explanation} />
              </span>
            </button>
          </li>
        ))}
      </ol>
      {matches.length === 0 && <p className={styles.muted}>No step matches.</p>}
    </>
  );
}

function searchText({ title, rule, explanation }: StepReport, index: number): string {
  const prose = plainText(explanation);
  return `${index + 1} ${title} ${rule} ${prose}`.toLowerCase();
}

function scrollToRow(row: HTMLLIElement | null): void {
  row?.parentElement?.scrollTo({ top: row.offsetTop - row.offsetHeight });
}
