import { encodeLink, LinkError } from '../../engine/workbench/links/link.ts';
import { useFingerprint } from '../store/fingerprint.ts';
import { sectionOnShow } from '../store/inputs.ts';
import { usePlayground } from '../store/playground.ts';
import { linkBase } from './address.ts';

export const base = linkBase(
  import.meta.env.NULLSCOPE_PUBLIC_URL as string | undefined,
  location.href,
);

/** A link to what is on the screen. Throws LinkError where that is too big. */
export function currentLink(): string {
  const { scenario, view } = sectionOnShow(usePlayground.getState());
  const { fingerprint } = useFingerprint.getState();
  return base.href + encodeLink({ scenario, view, fingerprint });
}

export function linkIfItFits(): string | undefined {
  try {
    return currentLink();
  } catch (error) {
    if (error instanceof LinkError) return undefined;
    throw error;
  }
}
