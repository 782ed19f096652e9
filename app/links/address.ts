import { LinkError } from '../../engine/workbench/links/link.ts';

/** An address with this parameter opens the embed view. */
export const EMBED_PARAMETER = 'embed';

/** Where links point: the public address given to the build, or else this page. */
export function linkBase(publicUrl: string | undefined, here: string): URL {
  const base = new URL(publicUrl || here, here);
  base.hash = '';
  base.searchParams.delete(EMBED_PARAMETER);
  return base;
}

export function isLoopback({ hostname }: URL): boolean {
  return /^(?:(?:.+\.)?localhost|127(?:\.\d+){3}|0\.0\.0\.0|\[::1?\])$/.test(hostname);
}

/** The hash of a link to any host, as mail and chat leave it: wrapped, bracketed or escaped. */
export function hashOf(pasted: string): string {
  const link = pasted.replaceAll(/\s/g, '').replace(/%23(?=v\d|bug=|lesson=)/, '#');
  const start = link.lastIndexOf('#');
  if (start < 0) {
    throw new LinkError('A nullscope link has #v1. or #bug= in it, and this does not.');
  }
  return bareHash(link.slice(start));
}

/** Without what a hash picks up on its way: a tracking parameter, a sentence's end, `%3D` for `=`. */
export function bareHash(hash: string): string {
  return hash
    .replace(/^(#\w+)%3D/i, '$1=')
    .replace(/[?&].*/s, '')
    .replace(/(?:[)\]>"'`.,;!*]|%(?:20|22|3E|60)){1,8}$/i, '');
}
