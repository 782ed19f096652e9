import type { ReactNode } from 'react';
import { defer } from '../store/deferred.ts';

const useNotices = defer(() => import('./notices.ts'));

/** What became of a paste. */
export function PasteNotices(): ReactNode {
  const notices = useNotices().module;
  return (
    notices && (
      <>
        <notices.SplitNotice />
        <notices.DialectNotice />
        <notices.PrintedNotice />
        <notices.ObservedNotice />
      </>
    )
  );
}
