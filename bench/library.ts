/** The library as it is shipped. tsx names each closure as it is made, which slows the source. */
import type * as Library from '../engine/index.ts';

const BUILT = '../dist/engine/index.js';

export const { openDatabase } = (await import(BUILT)) as typeof Library;
