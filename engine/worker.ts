/** The engine as the page sees it. Everything that crosses over is plain data. */
import { expose } from 'comlink';
import { gallery } from './bugs/index.ts';
import type { BugEntry } from './bugs/entry.ts';
import { createPlayground } from './database/playground.ts';
import { createGridApi } from './formats/grid/index.ts';
import type { Paste } from './formats/paste/index.ts';
import { SqlError } from './values/error.ts';

const playground = createPlayground();

const api = {
  ...createGridApi(playground.loadSetup),
  report: playground.report,
  stepView: playground.stepView,

  ping(): void {},

  gallery(): readonly BugEntry[] {
    return gallery;
  },

  /** Runs the setup ahead of the query, so that typing a query never restarts a long load. */
  prepare(setup: string): void {
    try {
      playground.loadSetup(setup);
    } catch (error) {
      // The report tells of it.
      if (!(error instanceof SqlError)) throw error;
    }
  },

  // The first verdict needs neither of these, so their code is fetched on first use.
  async readPaste(pasted: string): Promise<Paste> {
    const { readPaste } = await import('./formats/paste/index.ts');
    return readPaste(pasted);
  },

  async formatQuery(query: string): Promise<string> {
    const { formatQuery } = await import('./formats/formatQuery.ts');
    return formatQuery(query);
  },
};

export type EngineApi = typeof api;

expose(api);
