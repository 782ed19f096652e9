/**
 * Keeps what few scenarios need out of the worker's first download. Each listed module is replaced
 * by stubs, which throw `NotLoaded` until all the real ones have been fetched, as one chunk. So a
 * listed module may give the rest of the engine only functions, and nothing that runs while the
 * worker starts may call them. The library, the command and the tests use the modules as they are.
 */
import { readFileSync } from 'node:fs';
import { fileURLToPath } from 'node:url';
import { normalizePath } from 'vite';

const inEngine = (file) =>
  normalizePath(fileURLToPath(new URL(`../engine/${file}`, import.meta.url)));

const DEFERRED = [
  'bind/arrays.ts',
  'bind/changes.ts',
  'bind/fromFunctions.ts',
  'bind/inserts.ts',
  'bind/leftSide.ts',
  'bind/opaqueCalls.ts',
  'bind/plusJoins.ts',
  'bind/sparkRange.ts',
  'bind/storedRows.ts',
  'bind/tableFunctions.ts',
  'bind/updates.ts',
  'bind/windows.ts',
  'dialects/others.ts',
  'execute/batches/pipeline.ts',
  'execute/batches/vectors.ts',
  'execute/frames.ts',
  'execute/radixSort.ts',
  'execute/window.ts',
  'facts/symbolic/windows.ts',
  'functions/numericMath.ts',
  'functions/rare.ts',
  'functions/regexSyntax.ts',
  'functions/unmodelled.ts',
  'judge/twoQueries.ts',
  'optimize/rules/aggregate/groupedMatches.ts',
  'optimize/rules/aggregate/partialAggregates.ts',
  'optimize/rules/window/topOne.ts',
  'plan/renameColumns.ts',
  'sql/effects.ts',
  'sql/queries/pivot.ts',
  'sql/settings.ts',
  'sql/statements/alter.ts',
  'sql/statements/alterColumn.ts',
  'sql/statements/alterTable.ts',
  'sql/statements/blocks.ts',
  'sql/statements/copy.ts',
  'sql/statements/drop.ts',
  'sql/statements/partitions.ts',
  'sql/statements/routines.ts',
  'sql/statements/session.ts',
  'sql/statements/triggers.ts',
  'sql/statements/types.ts',
  'statements/alterColumn.ts',
  'statements/alterTable.ts',
  'statements/alterType.ts',
  'statements/changes.ts',
  'statements/conflicts.ts',
  'statements/keyedRows.ts',
  'statements/openingDrops.ts',
  'statements/partitions.ts',
  'statements/reshape.ts',
  'statements/routines.ts',
  'statements/sequences.ts',
  'statements/skipped.ts',
  'statements/uniqueIndexes.ts',
  'statements/userTypes.ts',
  'statements/viewReferences.ts',
  'types/exactDecimal.ts',
  'types/rare.ts',
  'userRules/optimizerRule.ts',
  'workbench/grid/edit.ts',
  'workbench/grid/sqlText.ts',
  'workbench/grid/table.ts',
].map(inEngine);

const STUB = '\0stub:';
const LOADER = '\0deferred-loader';
const CHUNK = '\0deferred';

const LOADER_CODE = `
  import { NotLoaded } from ${JSON.stringify(inEngine('base/notLoaded.ts'))};
  let modules;
  const load = async () => void ({ modules } = await import(${JSON.stringify(CHUNK)}));
  export function loaded(index) {
    if (!modules) throw new NotLoaded(load);
    return modules[index];
  }`;

const CHUNK_CODE = [
  ...DEFERRED.map((file, i) => `import * as module${i} from ${JSON.stringify(file)};`),
  `export const modules = [${DEFERRED.map((_, i) => `module${i}`).join()}];`,
].join('\n');

function stubsFor(index) {
  const exported = readFileSync(DEFERRED[index], 'utf8').matchAll(/^export function\*? (\w+)/gm);
  const stubs = [...exported].map(
    ([, name]) => `export const ${name} = (...args) => loaded(${index}).${name}(...args);`,
  );
  return [`import { loaded } from ${JSON.stringify(LOADER)};`, ...stubs].join('\n');
}

export function deferredCode() {
  let isEngineWorker = false;
  return {
    name: 'deferred-code',
    enforce: 'pre',
    buildStart({ input }) {
      isEngineWorker = Object.values(input).map(normalizePath).includes(inEngine('worker.ts'));
    },
    async resolveId(source, importer) {
      if (source === LOADER || source === CHUNK) return source;
      if (!isEngineWorker || importer === CHUNK || DEFERRED.includes(importer)) return null;
      const index = DEFERRED.indexOf((await this.resolve(source, importer))?.id);
      return index < 0 ? null : STUB + index;
    },
    load(id) {
      if (id === LOADER) return LOADER_CODE;
      if (id === CHUNK) return CHUNK_CODE;
      return id.startsWith(STUB) ? stubsFor(Number(id.slice(STUB.length))) : null;
    },
  };
}
