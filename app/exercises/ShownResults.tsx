import type { ReactNode } from 'react';
import { counted } from '../../engine/base/wording.ts';
import type { ShownResult } from '../../engine/protocol.ts';
import { FoundData } from '../search/FoundData.tsx';

export function ShownResults({ results }: { results: readonly ShownResult[] }): ReactNode {
  return (
    <>
      <FoundData tables={results.filter(({ failure }) => !failure)} label="The results" />
      {results.map(({ name, failure, omitted }) => {
        if (failure) return <p key={name}>{`${name}: no result. ${failure}`}</p>;
        return omitted > 0 && <p key={name}>{`${name}: ${counted(omitted, 'more row')}.`}</p>;
      })}
    </>
  );
}
