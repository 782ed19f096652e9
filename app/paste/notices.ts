/** They are fetched together, after the first verdict. */
export { DialectNotice } from './DialectNotice.tsx';
export { PrintedNotice } from './PrintedNotice.tsx';
export { SplitNotice } from './SplitNotice.tsx';
