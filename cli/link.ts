import type { ScenarioOptions } from '../engine/database/report.ts';
import { encodeLink, GITHUB_COMMENT_CHARACTERS } from '../engine/workbench/links/link.ts';
import type { PageState } from '../engine/workbench/links/linkSchema.ts';
import { fingerprintOf } from '../engine/workbench/linkResults.ts';
import { createPlayground } from '../engine/workbench/playground.ts';
import { readScript } from './readInput.ts';
import { DEFAULT_PORT, localUrl } from './serve.ts';
import { print, printError } from './terminal.ts';

export const LOCAL_LINK =
  'This link opens while nullscope is serving on this machine. Others can paste it into ' +
  '"Open link", or you can name a public playground with --base.';

/** Throws LinkError where the page is too big for one. */
export function linkTo(page: PageState, base: URL | undefined): string {
  const hash = encodeLink({ ...page, fingerprint: fingerprintOf(createPlayground(), page) });
  return new URL(hash, base ?? localUrl(DEFAULT_PORT)).href;
}

/** Only the link goes to standard output, so that it can be piped. */
export async function printLink(file: string, options: ScenarioOptions, base?: URL): Promise<void> {
  const { setup, query, notes } = await readScript(file);
  const link = linkTo({ scenario: { setup, query, options } }, base);
  print(link);
  if (link.length > GITHUB_COMMENT_CHARACTERS) {
    printError('This link is too long for a GitHub comment. Attach the file, or use fewer rows.');
  }
  for (const { message } of notes) printError(message);
  if (base === undefined) printError(LOCAL_LINK);
}
