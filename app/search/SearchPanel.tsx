import type { ReactNode } from 'react';
import type { Find } from '../../engine/protocol.ts';
import { LARGEST_EFFORT, SEARCH_EDITION } from '../../engine/workbench/links/linkSchema.ts';
import { counted } from '../../engine/base/wording.ts';
import { recordedFingerprint, usePlayground } from '../store/playground.ts';
import { editSearch, loadFind } from '../store/search.ts';
import { Button } from '../ui/Button.tsx';
import { Icon } from '../ui/Icon.tsx';
import { FindView } from './FindView.tsx';
import styles from './Search.module.css';
import { useShownSearch, type SearchSubject, type ShownSearch } from './useShownSearch.ts';

const EFFORT_STEP = 10;

/** Searches as soon as it is shown. */
export function SearchPanel(subject: SearchSubject): ReactNode {
  return <SearchOutcome {...subject} search={useShownSearch(subject)} />;
}

interface SearchOutcomeProps extends SearchSubject {
  readonly search: ShownSearch;
  /** The solver has decided, so finding nothing is no news. */
  readonly isSettled?: boolean;
  /** More controls, beside those of the search. */
  readonly children?: ReactNode;
}

/** The progress of a search, and what it found. */
export function SearchOutcome(props: SearchOutcomeProps): ReactNode {
  const { scenario, other, verdict, search, isSettled, children } = props;
  const { shrinksOwnData } = search;
  const recorded = usePlayground(recordedFingerprint);
  const isFromOtherSearch = recorded !== undefined && recorded[2] !== SEARCH_EDITION;
  const { counterexample, failure, ownRows = 0 } = search.report ?? {};
  // The verdict tells of a find that is loaded, and of one that needs no data.
  const isOnShow = (find: Find): boolean =>
    find.setup === scenario.setup || find.tables.length === 0;
  // The data on show is a counterexample, so only a smaller one is news.
  const isOutdone = verdict === 'different' && !failure && !shrinksOwnData;
  const finds = [counterexample, failure]
    .filter((find) => find !== undefined)
    .filter((find) => shrinksOwnData || !isOnShow(find))
    .filter((find) => !isOutdone || find.rowCount < ownRows);
  const hasEnded = search.status === 'ended' && search.error === undefined;
  const isFailureAll = failure && (shrinksOwnData || search.report?.tried === 1);
  const isOver =
    counterexample ??
    ((hasEnded && (isFailureAll || isOutdone)) || (isSettled && search.status !== 'running'));
  if (isOver && finds.length === 0) return null;
  const close = shrinksOwnData && (
    <Button
      variant="quiet"
      size="small"
      aria-label="Dismiss"
      onClick={() => editSearch({ shrinks: undefined })}
    >
      <Icon name="close" />
    </Button>
  );
  const wording = { isPair: other !== undefined, agrees: verdict === 'same', shrinksOwnData };
  return (
    <section
      className={styles.panel}
      aria-label="Counterexample search"
      aria-busy={search.status === 'running'}
    >
      {finds.map((find, index) => (
        <FindView
          key={find.kind}
          {...{ find, scenario, other }}
          headline={headlineOf(find, wording)}
          hidesData={isOnShow(find)}
          actions={
            <>
              {isOnShow(find) ? (
                find.tables.length > 0 && <span className={styles.muted}>No row of it can go.</span>
              ) : (
                <Button
                  variant={index === 0 ? 'primary' : 'outline'}
                  size="small"
                  onClick={() => loadFind(find.setup)}
                >
                  Load this data
                </Button>
              )}
              {close}
            </>
          }
        />
      ))}
      {isFromOtherSearch && finds.length > 0 && (
        <p className={styles.caveat}>
          The search has changed since this link was made, so it may have shown other rows then.
        </p>
      )}
      {!isOver && (
        <div className={styles.line}>
          <Status search={search} />
          {children}
          {close}
        </div>
      )}
    </section>
  );
}

interface Wording {
  readonly isPair: boolean;
  readonly agrees: boolean;
  readonly shrinksOwnData: boolean;
}

function headlineOf(find: Find, { isPair, agrees, shrinksOwnData }: Wording): string {
  if (find.tables.length === 0) return 'No table is read, so there is no data to cut down.';
  const rows = counted(find.rowCount, 'row');
  const data = find.rowCount === 0 ? 'empty tables' : rows;
  if (shrinksOwnData) return `Your data, cut down to ${data}, still shows it.`;
  if (find.kind === 'rows') {
    if (!agrees) return `The smallest counterexample found (${data}):`;
    return `${isPair ? 'Query B' : 'The optimized plan'} agrees on this data, but not on this (${data}):`;
  }
  const outcome = find.kind === 'error' ? 'fails' : 'runs on until it is stopped';
  if (isPair) {
    return `Query ${find.side === 'left' ? 'A' : 'B'} alone ${outcome} on this data (${data}).`;
  }
  return `The optimized plan agrees on this data, but not on this (${data}), where it ${outcome}.`;
}

function Status({ search }: { search: ShownSearch }): ReactNode {
  const { status, report, error, stop, resume, limit, effort, shrinksOwnData } = search;
  if (status === 'running') {
    const isShrinking = shrinksOwnData || report?.phase === 'shrinking';
    return (
      <>
        <p className={styles.words}>
          {isShrinking
            ? 'Taking out the rows that do not matter…'
            : `Searching for a counterexample: ${counted(report?.databases ?? 0, 'database')} so far…`}
        </p>
        <progress
          className={styles.progress}
          aria-label="Search progress"
          max={limit}
          value={isShrinking ? undefined : (report?.tried ?? 0)}
        />
        <Button size="small" onClick={stop}>
          Stop
        </Button>
      </>
    );
  }
  const canGoOn = status === 'ended' && report?.phase === 'searching' && effort < LARGEST_EFFORT;
  return (
    <>
      <p className={styles.words} aria-live="polite">
        {status === 'stopped' && 'You stopped the search. '}
        {error ? `The search failed. ${error}` : conclusionOf(search)}
      </p>
      {status === 'stopped' && (
        <Button size="small" onClick={resume}>
          Go on
        </Button>
      )}
      {canGoOn && (
        <Button
          size="small"
          onClick={() => editSearch({ effort: Math.min(LARGEST_EFFORT, effort * EFFORT_STEP) })}
        >
          Search longer
        </Button>
      )}
    </>
  );
}

function conclusionOf({ status, report, shrinksOwnData }: ShownSearch): string {
  if (shrinksOwnData) return status === 'ended' ? 'This data could not be made smaller.' : '';
  if (!report || report.phase === 'shrinking') return '';
  return report.nothingFound;
}
