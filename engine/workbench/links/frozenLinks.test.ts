/** Links that are out in the world. Add to the list, and never change what is in it. */
import { expect, it } from 'vitest';
import { changesSince, fingerprintOf } from '../linkResults.ts';
import { createPlayground } from '../playground.ts';
import { decodeLink } from './link.ts';
import frozen from './frozenLinks.json' with { type: 'json' };

it.each(frozen)('the link to $about opens as it did, with the same answer', ({ hash, holds }) => {
  const link = decodeLink(hash);
  expect(link).toEqual(holds);
  const now = fingerprintOf(createPlayground(), link);
  expect(changesSince(link, now)).toEqual([]);
  // A result that has become `open` would pass the check above unseen.
  if (link.fingerprint) {
    expect(now?.slice(0, 2).map((digest) => digest === 'open')).toEqual(
      link.fingerprint.slice(0, 2).map((digest) => digest === 'open'),
    );
  }
});
