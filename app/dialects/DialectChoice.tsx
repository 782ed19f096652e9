import type { ReactNode } from 'react';
import { editOptions } from '../store/edits.ts';
import { useDialect } from '../store/playground.ts';
import { DialectSelect } from './DialectSelect.tsx';

/** The scenario's dialect, beside its query. */
export function DialectChoice(): ReactNode {
  return <DialectSelect value={useDialect()} onChange={(dialect) => editOptions({ dialect })} />;
}
