import { encodeLink } from '../../engine/formats/link.ts';
import { usePlayground } from '../store/playground.ts';
import { linkBase } from './address.ts';

export const base = linkBase(
  import.meta.env.NULLSCOPE_PUBLIC_URL as string | undefined,
  location.href,
);

/** A link to what is on the screen. Throws LinkError where that is too big. */
export function currentLink(): string {
  const { scenario, view } = usePlayground.getState();
  return base.href + encodeLink({ scenario, view });
}
