/** They are fetched together, after the first verdict. */
export { ObservedNotice } from '../hypotheses/ObservedNotice.tsx';
export { DialectNotice } from './DialectNotice.tsx';
export { PrintedNotice } from './PrintedNotice.tsx';
export { SplitNotice } from './SplitNotice.tsx';
