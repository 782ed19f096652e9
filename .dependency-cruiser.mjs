/** The folders of engine/, lowest first. Each may import only itself and those before it. */
const LAYERS = [
  'base',
  'types',
  'functions',
  'sql',
  'dialects',
  'catalog',
  'plan',
  'bind',
  'facts',
  'execute',
  'optimize',
  'statements',
  'userRules',
  'bugs',
  'judge',
  'explain',
  'search',
  'prove',
  'database',
  'import',
  'export',
  'workbench',
];

/** All that the page may import of the engine: the protocol, links, homework's files, and a few helpers for text. */
const PAGE_IMPORTS = [
  '^engine/protocol\\.ts$',
  '^engine/workbench/(links|homework)/',
  '^engine/workbench/longTexts\\.ts$',
  '^engine/base/(draftLabel|groups|limits|noteKey|spans|wording)\\.ts$',
  '^engine/prove/rules/reach\\.ts$',
  '^engine/sql/names\\.ts$',
];

/** With what those load in turn. None of it runs SQL, and it is small enough for the main thread. */
const MAIN_THREAD_MODULES = [
  ...PAGE_IMPORTS,
  '^engine/base/(edits|error|nearName|parameters)\\.ts$',
  '^engine/dialects/names\\.ts$',
  '^engine/explain/warnings/warning\\.ts$',
  '^engine/export/(link|sql/dialect)\\.ts$',
  '^engine/sql/keywords\\.ts$',
  '^engine/userRules/shape\\.ts$',
];

/** Bundled into the site, and no part of the library. */
const WORKER_ONLY = '^engine/(worker|searchWorker|workbench/formatQuery)\\.ts$';

/** These run in the real engines' own workers. */
const ENGINE_DRIVERS = '^app/engines/drivers/';

/** The solver's worker holds the engine too. */
const SOLVER_WORKER = '^app/engines/workers/solver\\.ts$';

const TESTS = '\\.test\\.tsx?$|^engine/testing/';

const layerRules = LAYERS.map((layer, index) => ({
  name: `layer-${layer}`,
  comment: `engine/${layer} may import only the layers before it.`,
  from: { path: `^engine/${layer}/`, pathNot: TESTS },
  to: { path: '^engine/', pathNot: `^engine/(${LAYERS.slice(0, index + 1).join('|')})/` },
}));

const rules = [
  ...layerRules,
  {
    name: 'unknown-layer',
    comment: 'A new folder of the engine needs a place in LAYERS.',
    from: {},
    to: { path: '^engine/[^/]+/', pathNot: `^engine/(${LAYERS.join('|')}|testing)/` },
  },
  {
    name: 'no-cycles',
    comment: 'Only types may refer to each other, as an expression and its subquery do.',
    from: {},
    to: { circular: true, viaOnly: { dependencyTypesNot: ['type-only'] } },
  },
  {
    name: 'no-unresolved',
    from: {},
    // vite.config.ts resolves this one.
    to: { couldNotResolve: true, pathNot: '^@duckdb/duckdb-wasm/blocking$' },
  },
  {
    name: 'no-tests-in-product',
    from: { pathNot: TESTS },
    to: { path: TESTS },
  },
  {
    name: 'no-node-in-browser',
    from: { path: '^(engine|app)/', pathNot: TESTS },
    to: { dependencyTypes: ['core'] },
  },
  {
    name: 'engine-stands-alone',
    from: { path: '^engine/' },
    to: { path: '^(app|cli)/|node_modules/(@types/)?(react|react-dom|zustand)/' },
  },
  {
    name: 'package-needs-no-dev-dependency',
    comment: 'Only the site is bundled. The library and the command load what they import.',
    from: { path: '^(engine|cli)/', pathNot: [TESTS, WORKER_ONLY] },
    to: { dependencyTypes: ['npm-dev'], dependencyTypesNot: ['type-only'] },
  },
  {
    name: 'page-imports-the-protocol',
    comment:
      'The page reaches the engine through the workers, and takes its types from protocol.ts.',
    from: { path: '^app/', pathNot: [TESTS, ENGINE_DRIVERS, SOLVER_WORKER] },
    to: { path: '^engine/', pathNot: PAGE_IMPORTS },
  },
  {
    name: 'drivers-only-format-values',
    from: { path: ENGINE_DRIVERS, pathNot: TESTS },
    to: { path: '^engine/', pathNot: [...PAGE_IMPORTS, '^engine/types/'] },
  },
  {
    name: 'main-thread-modules-stay-small',
    from: { path: MAIN_THREAD_MODULES, pathNot: TESTS },
    to: { path: '^engine/', pathNot: MAIN_THREAD_MODULES, dependencyTypesNot: ['type-only'] },
  },
  { name: 'app-without-cli', from: { path: '^app/' }, to: { path: '^cli/' } },
  { name: 'cli-without-app', from: { path: '^cli/' }, to: { path: '^app/' } },
];

export default {
  forbidden: rules.map((rule) => ({ severity: 'error', ...rule })),
  options: {
    doNotFollow: { path: 'node_modules' },
    tsPreCompilationDeps: true,
    enhancedResolveOptions: {
      exportsFields: ['exports'],
      conditionNames: ['import', 'browser', 'default'],
      mainFields: ['module', 'main'],
    },
  },
};
