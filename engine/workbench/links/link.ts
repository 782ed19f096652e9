import * as v from 'valibot';
import { LinkError, packLink, unpackLink } from '../../export/link.ts';
import { linkStateSchema, type LinkState, type PageState } from './linkSchema.ts';

export { GITHUB_COMMENT_CHARACTERS, LinkError, MOST_INFLATED_BYTES } from '../../export/link.ts';

export function encodeLink({ scenario, view, fingerprint }: LinkState): string {
  return packLink(JSON.stringify({ scenario, view, fingerprint }));
}

/** Reads the hash of an address, `#` included. Throws LinkError. */
export function decodeLink(hash: string): LinkState & Required<PageState> {
  const parsed = v.safeParse(v.pipe(v.string(), v.parseJson(), linkStateSchema), unpackLink(hash));
  if (parsed.success) return parsed.output;
  if (v.getDotPath(parsed.issues[0])?.startsWith('scenario.options.')) {
    throw new LinkError(
      'This link has an option that is not known here. It may be from a newer version of nullscope.',
    );
  }
  throw new LinkError('This link does not hold a scenario.');
}
