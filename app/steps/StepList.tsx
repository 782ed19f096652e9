import { useState, type ReactNode } from 'react';
import type { StepReport } from '../../engine/protocol.ts';
import { counted, plainText } from '../../engine/base/wording.ts';
import { Button } from '../ui/Button.tsx';
import { classNames } from '../ui/classNames.ts';
import { Icon } from '../ui/Icon.tsx';
import { matchesSearch } from '../ui/matchesSearch.ts';
import { PhraseText } from '../ui/PhraseText.tsx';
import { Popover } from '../ui/Popover.tsx';
import { SearchField } from '../ui/SearchField.tsx';
import { packChips, stepOnShow, type StepChoice } from './chips.ts';
import styles from './StepList.module.css';

interface StepListProps {
  readonly steps: readonly StepReport[];
  readonly culprit: number | null;
  readonly selected: StepChoice;
  readonly onSelect: (step: number) => void;
  /** How many of the steps the bar shows. */
  readonly shownCount: number;
  /** Settings, under the list. */
  readonly children: ReactNode;
}

/** Every step with its explanation, to skim and search. */
export function StepList(props: StepListProps): ReactNode {
  const [open, setOpen] = useState(false);
  const trigger = (
    <Button size="small">
      {props.shownCount < props.steps.length && `${props.shownCount} of `}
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
      {props.children && <div className={styles.settings}>{props.children}</div>}
    </Popover>
  );
}

function SearchableSteps({ steps, culprit, selected, onSelect }: StepListProps): ReactNode {
  const [search, setSearch] = useState('');
  const matches = [...steps.keys()].filter((index) =>
    matchesSearch(search, textsOf(steps[index], index)),
  );
  // A search lists every match. Without one, a run of one rule takes one line, as in the bar.
  const runs = search.trim() ? matches.map((index) => [index]) : packChips(steps, matches, culprit);
  return (
    <>
      <div className={styles.search}>
        <SearchField
          label="Search the steps"
          placeholder="Search by number, rule, table or column"
          value={search}
          onChange={setSearch}
        />
      </div>
      <ol className={styles.list}>
        {runs.map((run) => {
          const index = stepOnShow(run, selected);
          return (
            <li key={run[0]} ref={index === selected ? scrollToRow : undefined}>
              <button
                type="button"
                className={classNames(styles.step, index === culprit && styles.guilty)}
                aria-current={index === selected ? 'step' : undefined}
                onClick={() => onSelect(index)}
              >
                <span className={styles.number}>{index + 1}</span>
                <span>
                  <strong>{steps[index].title}</strong>
                  {index === culprit && ' · first to change the result'}
                  {run.length > 1 && ` · steps ${run[0] + 1} to ${run.at(-1)! + 1}`}
                </span>
                <span className={styles.explanation}>
                  <PhraseText phrase={steps[index].explanation} />
                </span>
              </button>
            </li>
          );
        })}
      </ol>
      {matches.length === 0 && <p className={styles.muted}>No step matches.</p>}
    </>
  );
}

function textsOf({ title, rule, explanation }: StepReport, index: number): string[] {
  return [String(index + 1), title, rule, plainText(explanation)];
}

function scrollToRow(row: HTMLLIElement | null): void {
  row?.parentElement?.scrollTo({ top: row.offsetTop - row.offsetHeight });
}
