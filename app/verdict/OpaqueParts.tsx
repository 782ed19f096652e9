import { Fragment, type ReactNode } from 'react';
import { groupBy } from '../../engine/base/groups.ts';
import type { Analysis, OpaqueReport } from '../../engine/protocol.ts';
import { jumpTo } from '../store/pointing.ts';
import { excerpt } from '../ui/excerpt.ts';
import styles from './Banner.module.css';

const MOST_NAMED = 4;

/** Each part as the query writes it, and as a way to its place in the editor. */
function PartList({ parts, query }: { parts: readonly OpaqueReport[]; query: string }): ReactNode {
  const named = [
    ...groupBy(parts, ({ span, message }) => (span ? query.slice(span.start, span.end) : message)),
  ];
  return (
    <>
      {named.slice(0, MOST_NAMED).map(([text, [{ span, message }]], index) => (
        <Fragment key={text}>
          {index > 0 && ', '}
          <button
            type="button"
            className={styles.part}
            title={message}
            onClick={() => jumpTo('query', span?.start ?? 0)}
          >
            <code>{excerpt(text, 36)}</code>
          </button>
        </Fragment>
      ))}
      {named.length > MOST_NAMED && ` and ${named.length - MOST_NAMED} more`}
    </>
  );
}

/** One line on what cannot run, whether or not the run needed it. */
export function OpaqueParts({ analysis, query }: { analysis: Analysis; query: string }): ReactNode {
  const unset = analysis.opaque.filter(({ parameter }) => parameter !== undefined);
  const others = analysis.opaque.filter(({ parameter }) => parameter === undefined);
  const wasSpared = analysis.original.status === 'ok' && analysis.optimized.status === 'ok';
  return (
    <>
      {unset.length > 0 && (
        <>
          No value yet: <PartList parts={unset} query={query} />.{' '}
        </>
      )}
      {others.length > 0 && (
        <>
          {wasSpared ? 'Not needed on this data, and cannot run here' : 'Cannot run here'}:{' '}
          <PartList parts={others} query={query} />.
        </>
      )}
    </>
  );
}
