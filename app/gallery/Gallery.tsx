import type { ReactNode } from 'react';
import { counted } from '../../engine/base/wording.ts';
import { setFilter, useFilter } from '../store/bugFilter.ts';
import { selectEntry } from '../store/edits.ts';
import { exampleOnShow, usePlayground } from '../store/playground.ts';
import { Button } from '../ui/Button.tsx';
import { Placeholder } from '../ui/Placeholder.tsx';
import { BugCard } from './BugCard.tsx';
import { filterBugs, NO_FILTER } from './filter.ts';
import { Filters } from './Filters.tsx';
import styles from './Gallery.module.css';

export default function Gallery(): ReactNode {
  const gallery = usePlayground((state) => state.gallery);
  const chosen = usePlayground((state) => state.view.entry ?? exampleOnShow(state)?.id);
  const filter = useFilter();
  const shown = filterBugs(gallery, filter);
  const open = shown.find(({ id }) => id === chosen) ?? shown.at(0);

  return (
    <section className={styles.gallery} aria-label="Bugs">
      <div className={styles.top}>
        <h2>Models of real bug reports</h2>
        <p className={styles.muted}>
          Each is a model of a public report, built into our own optimizer. It does not show how
          that engine behaves today, and its fix is ours, not that project’s.
        </p>
        <Filters gallery={gallery} filter={filter} onChange={setFilter} />
        <p className={styles.count} aria-live="polite">
          {shown.length < gallery.length && `${shown.length} of `}
          {counted(gallery.length, 'model')}
        </p>
      </div>
      {shown.length === 0 ? (
        <Placeholder title="No bug matches.">
          <Button onClick={() => setFilter(NO_FILTER)}>Clear the search and filters</Button>
        </Placeholder>
      ) : (
        <ul className={styles.list} aria-label="Models">
          {shown.map((bug) => (
            <BugCard
              key={bug.id}
              bug={bug}
              isOpen={bug === open}
              isChosen={bug.id === chosen}
              onOpen={() => selectEntry(bug.id)}
            />
          ))}
        </ul>
      )}
    </section>
  );
}
