import { useEffect, type RefObject } from 'react';

type ElementRef = RefObject<HTMLElement | null>;

/** Scrolling either element scrolls the other to the same place, while both are there. */
export function useScrollTogether(first: ElementRef, second: ElementRef, areBoth = true): void {
  useEffect(() => {
    if (!areBoth) return undefined;
    // A follower's own scroll event must not be passed back: it would halt a smooth scroll.
    const ledTo = new Map<HTMLElement, string>();
    const placeOf = (element: HTMLElement): string => `${element.scrollLeft} ${element.scrollTop}`;
    const listening = new AbortController();

    function lead(leader: HTMLElement, follower: HTMLElement): void {
      function pass(): void {
        if (ledTo.get(leader) === placeOf(leader)) return;
        ledTo.delete(leader);
        follower.scrollTo(leader.scrollLeft, leader.scrollTop);
        ledTo.set(follower, placeOf(follower));
      }
      leader.addEventListener('scroll', pass, { signal: listening.signal });
    }

    lead(first.current!, second.current!);
    lead(second.current!, first.current!);
    return () => listening.abort();
  }, [first, second, areBoth]);
}
