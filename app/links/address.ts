import { LinkError } from '../../engine/formats/link.ts';

/** Where links point: the public address given to the build, or else this page. */
export function linkBase(publicUrl: string | undefined, here: string): URL {
  const base = new URL(publicUrl || here, here);
  base.hash = '';
  return base;
}

export function isLoopback({ hostname }: URL): boolean {
  return /^(?:(?:.+\.)?localhost|127(?:\.\d+){3}|0\.0\.0\.0|\[::1?\])$/.test(hostname);
}

/** The hash of a link to any host, as mail and chat leave it: wrapped, bracketed or escaped. */
export function hashOf(pasted: string): string {
  const link = pasted.replaceAll(/\s/g, '').replace(/%23(?=v\d|bug=)/, '#');
  const start = link.lastIndexOf('#');
  if (start < 0)
    throw new LinkError('A nullscope link has #v1. or #bug= in it, and this does not.');
  return link.slice(start).replace(/[)\]>"'`.,;]{1,8}$/, '');
}
