import { useState, type KeyboardEvent, type ReactNode } from 'react';
import { Button } from '../ui/Button.tsx';
import { Icon } from '../ui/Icon.tsx';
import { matchesSearch } from '../ui/matchesSearch.ts';
import { SearchField } from '../ui/SearchField.tsx';
import styles from './BigPlan.module.css';
import { shownItems, type TreeItem } from './items.ts';
import { describeNode } from './wording.ts';

interface PlanSearchProps {
  readonly root: TreeItem;
  readonly onFind: (item: TreeItem) => void;
}

function matchesOf(root: TreeItem, words: string): TreeItem[] {
  if (words.trim() === '') return [];
  return shownItems(root).filter(({ node }) =>
    matchesSearch(words, [describeNode(node), ...(node.extras ?? [])]),
  );
}

/** Goes from match to match, among folded nodes too. */
export function PlanSearch({ root, onFind }: PlanSearchProps): ReactNode {
  const [words, setWords] = useState('');
  const [{ matches, index }, setPlace] = useState({ matches: [] as TreeItem[], index: 0 });

  function goTo(found: TreeItem[], position: number): void {
    const wrapped = found.length > 0 ? (position + found.length) % found.length : 0;
    setPlace({ matches: found, index: wrapped });
    if (found.length > 0) onFind(found[wrapped]);
  }

  function search(text: string): void {
    setWords(text);
    goTo(matchesOf(root, text), 0);
  }

  function handleKey(event: KeyboardEvent): void {
    if (event.key === 'Enter') goTo(matches, index + (event.shiftKey ? -1 : 1));
  }

  const quiet = { variant: 'quiet', size: 'small' } as const;
  return (
    <div className={styles.search}>
      <span onKeyDown={handleKey}>
        <SearchField
          label="Search the plan"
          placeholder="Search the plan"
          value={words}
          onChange={search}
        />
      </span>
      <span aria-live="polite">
        {words.trim() && (matches.length > 0 ? `${index + 1} of ${matches.length}` : 'No match')}
      </span>
      {matches.length > 1 && (
        <>
          <Button
            {...quiet}
            aria-label="Previous match"
            data-repeats
            onClick={() => goTo(matches, index - 1)}
          >
            <Icon name="left" size={11} />
          </Button>
          <Button
            {...quiet}
            aria-label="Next match"
            data-repeats
            onClick={() => goTo(matches, index + 1)}
          >
            <Icon name="right" size={11} />
          </Button>
        </>
      )}
    </div>
  );
}
