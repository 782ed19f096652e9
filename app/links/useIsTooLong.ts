import { useEffect, useState } from 'react';
import {
  encodeLink,
  GITHUB_COMMENT_CHARACTERS,
  LinkError,
} from '../../engine/workbench/links/link.ts';
import type { PageState } from '../../engine/protocol.ts';
import { sectionOf } from '../../engine/workbench/links/section.ts';
import { usePlayground } from '../store/playground.ts';
import { base } from './currentLink.ts';

const PAUSE_MS = 400;
/** Packing megabytes would stall the page, and their start is usually too long already. */
const SAMPLE_CHARACTERS = 500_000;

function overflows(state: PageState): boolean {
  try {
    return base.href.length + encodeLink(state).length > GITHUB_COMMENT_CHARACTERS;
  } catch (error) {
    if (error instanceof LinkError) return true;
    throw error;
  }
}

/** Whether a link to what is on the screen would be too long for a GitHub comment. */
export function useIsTooLong(): boolean {
  const scenario = usePlayground((state) => state.scenario);
  const view = usePlayground((state) => state.view);
  const [isTooLong, setTooLong] = useState(false);
  useEffect(() => {
    const timer = setTimeout(() => {
      const shown = sectionOf({ scenario, view });
      const sample = { ...shown.scenario, setup: shown.scenario.setup.slice(0, SAMPLE_CHARACTERS) };
      setTooLong(overflows({ scenario: sample }) || overflows(shown));
    }, PAUSE_MS);
    return () => clearTimeout(timer);
  }, [scenario, view]);
  return isTooLong;
}
