import type { Options } from '../engine/database/report.ts';
import { encodeLink, GITHUB_COMMENT_CHARACTERS } from '../engine/workbench/links/link.ts';
import { fingerprintOf } from '../engine/workbench/linkResults.ts';
import { createPlayground } from '../engine/workbench/playground.ts';
import { readScript } from './readInput.ts';
import { DEFAULT_PORT, localUrl } from './serve.ts';
import { print, printError } from './terminal.ts';

/** Only the link goes to standard output, so that it can be piped. */
export async function printLink(file: string, options: Options, base?: URL): Promise<void> {
  const { setup, query, notes } = await readScript(file);
  const scenario = { setup, query, options };
  const hash = encodeLink({
    scenario,
    fingerprint: fingerprintOf(createPlayground(), { scenario }),
  });
  const link = new URL(hash, base ?? localUrl(DEFAULT_PORT)).href;
  print(link);
  if (link.length > GITHUB_COMMENT_CHARACTERS) {
    printError('This link is too long for a GitHub comment. Attach the file, or use fewer rows.');
  }
  for (const { message } of notes) printError(message);
  if (base === undefined) {
    printError(
      'This link opens while nullscope is serving on this machine. Others can paste it into ' +
        '"Open link", or you can name a public playground with --base.',
    );
  }
}
