/**
 * Vite plugins for the real engines and the solver. Their files go into the site gzipped, so the download is
 * small on any host, and the size that the page shows is the size that it fetches.
 */
import { readFile } from 'node:fs/promises';
import { basename } from 'node:path';
import { promisify } from 'node:util';
import { gzip } from 'node:zlib';

const SUFFIX = '?packed';
const DEV_FOLDER = '/@packed/';
const PGLITE = /@electric-sql\/pglite\//;

/** `import file from 'engine.wasm?packed'` gives `{ url, bytes }`. */
export function packedFiles() {
  const served = new Map();
  return {
    name: 'packed-files',
    enforce: 'pre',
    configureServer({ middlewares }) {
      middlewares.use(({ url }, response, next) =>
        served.has(url) ? response.end(served.get(url)) : next(),
      );
    },
    load: {
      filter: { id: /\?packed$/ },
      async handler(id) {
        const path = id.slice(0, -SUFFIX.length);
        const source = await promisify(gzip)(await readFile(path));
        // Some hosts would send a .gz file as an encoding, which the browser undoes unasked.
        const name = `${basename(path)}.bin`;
        let url = JSON.stringify(DEV_FOLDER + name);
        if (this.environment.mode === 'dev') served.set(DEV_FOLDER + name, source);
        else url = `import.meta.ROLLUP_FILE_URL_${this.emitFile({ type: 'asset', name, source })}`;
        return {
          code: `export default { url: ${url}, bytes: ${source.length} };`,
          moduleType: 'js',
        };
      },
    },
  };
}

/**
 * Hides two things in PGlite from the bundler: the addresses of its files, which would put an
 * unpacked copy of them in the site, and an import that only Node reaches.
 */
export function trimPglite() {
  return {
    name: 'trim-pglite',
    enforce: 'pre',
    resolveId: {
      filter: { id: /^node:module$/ },
      handler: (id, importer) => (PGLITE.test(importer) ? { id, external: true } : null),
    },
    transform: {
      filter: { id: PGLITE },
      handler: (code) =>
        code.replaceAll(/new URL\((?="[./\w]+\.(?:wasm|data)")/g, '$&/* @vite-ignore */'),
    },
  };
}

/** Z3's loader requires these modules only under Node. */
export function trimZ3() {
  return {
    name: 'trim-z3',
    enforce: 'pre',
    resolveId: {
      filter: { id: /^(?:crypto|fs|path|worker_threads)$/ },
      handler: (id, importer) => (importer.includes('/z3-solver/') ? { id, external: true } : null),
    },
  };
}
