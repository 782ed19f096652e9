import type { ReactNode } from 'react';
import { openPage } from '../../store/navigation.ts';
import { useSaved } from '../../store/savedLessons.ts';
import { forgetOpened, openedSets } from '../../store/savedSets.ts';
import { Button } from '../../ui/Button.tsx';
import { Icon } from '../../ui/Icon.tsx';
import { DONE_WORDS, doneIn, setPage } from './pages.ts';
import styles from './Sets.module.css';

/** The sets whose links were opened in this browser, the latest first. */
export function OpenedSets(): ReactNode {
  useSaved();
  const opened = openedSets();
  if (opened.length === 0) return null;
  return (
    <>
      <h3>Sets you have opened</h3>
      <ul className={styles.opened} aria-label="Sets you have opened">
        {opened.map(({ id, shared }) => {
          const done = doneIn(shared);
          const title = shared.set.title || 'Untitled';
          const firstUndone = Math.max(0, done.indexOf(false));
          return (
            <li key={id}>
              <button type="button" onClick={() => openPage(setPage(shared, firstUndone))}>
                {title}{' '}
                <small>
                  {shared.kind === 'homework' ? 'Homework' : 'Practice'},{' '}
                  {done.filter(Boolean).length} of {done.length} {DONE_WORDS[shared.kind]}
                </small>
              </button>
              <Button
                variant="quiet"
                size="small"
                aria-label={`Take “${title}” off this list`}
                title="Take it off this list. Its link brings it back, with your answers."
                onClick={() => forgetOpened(id)}
              >
                <Icon name="close" />
              </Button>
            </li>
          );
        })}
      </ul>
    </>
  );
}
