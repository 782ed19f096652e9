/** What the page asks of the worker follows the chosen dialect. */
import { describe, expect, it } from 'vitest';
import type { Scenario } from '../database/report.ts';
import type { DialectName } from '../dialects/names.ts';
import type { ExportRequest } from '../export/index.ts';
import { draftSetup } from './draft/index.ts';
import { exportFrom } from './exports.ts';
import { formatQuery } from './formatQuery.ts';
import { createGridApi } from './grid/index.ts';
import { decodeLink, encodeLink } from './links/link.ts';
import { readScenarioFile, writeScenarioFile } from './links/scenarioFile.ts';
import { createPlayground } from './playground.ts';
import { createWhyApi } from './whyApi.ts';

const SETUP = `CREATE TABLE t (id int PRIMARY KEY, n int, \`order\` varchar(9));
INSERT INTO t VALUES (1, 7, 'a'), (2, NULL, 'A');`;
const MYSQL = { dialect: 'mysql' } as const;
const playground = createPlayground();

const scenarioOf = (query: string, dialect: DialectName = 'mysql'): Scenario => ({
  setup: SETUP,
  query,
  options: { dialect },
});

function fixes(query: string, dialect?: DialectName): string[] {
  const warnings = createWhyApi(playground).warnings(scenarioOf(query, dialect));
  return warnings.flatMap((warning) => warning.fixes.map((fix) => fix.query));
}

function exported(query: string, request: ExportRequest): string {
  const result = exportFrom(scenarioOf(query), request, playground);
  return 'text' in result ? result.text : result.refusal;
}

describe('a chosen dialect', () => {
  it('is kept in links, scenario files and exercise sets', () => {
    const set = { title: '', ...MYSQL, exercises: [{ task: 'a', setup: '', answer: 'SELECT 1' }] };
    const page = { scenario: scenarioOf('SELECT 1'), view: { practice: { set, at: 0 } } };
    expect(decodeLink(encodeLink(page))).toEqual(page);
    expect(readScenarioFile(writeScenarioFile({ name: 'a', ...page }))).toEqual({
      name: 'a',
      ...page,
    });
  });

  it('warns of the order that puts NULL first there', () => {
    expect(fixes('SELECT id FROM t ORDER BY n DESC LIMIT 1')).toEqual([]);
    expect(fixes('SELECT id FROM t ORDER BY n DESC LIMIT 1', 'duckdb')).toEqual([]);
    expect(fixes('SELECT id FROM t ORDER BY n LIMIT 1', 'sqlite')).toEqual([
      'SELECT id FROM t ORDER BY n NULLS LAST LIMIT 1',
    ]);
  });

  it.each([
    ['ORDER BY n LIMIT 1', 'ORDER BY n IS NULL, n LIMIT 1'],
    ['WHERE n <> 1', 'WHERE NOT (n <=> 1)'],
    ['WHERE NOT n = 1', 'WHERE NOT (n <=> 1)'],
  ])('mends %s in SQL that MySQL has', (trap, mended) => {
    expect(fixes(`SELECT id FROM t ${trap}`)).toEqual([`SELECT id FROM t ${mended}`]);
    expect(fixes(`SELECT id FROM t ${mended}`)).toEqual([]);
  });

  it('formats by its grammar', () => {
    expect(formatQuery(String.raw`SELECT 'it\'s',"b"`, 'mysql')).toBe(`SELECT\n  'it\\'s',\n  "b"`);
  });

  it('exports what the query means there', () => {
    const query = 'SELECT n / 2 FROM t WHERE `order` = "a" || n > 1 ORDER BY n';
    const postgres = exported(query, { format: 'script', dialect: 'postgres' });
    expect(postgres).toContain(`"order" = 'a' OR n > 1`);
    expect(postgres).toContain('PostgreSQL gives 3 for 7 / 2 where MySQL gives 3.5000');
    expect(postgres).toContain('PostgreSQL sorts NULL above every value');
    expect(exported(query, { format: 'script', dialect: 'mysql' })).not.toMatch(
      /COLLATE|may differ/,
    );
    expect(exported(query, { format: 'markdown' })).toContain('in its MySQL dialect');
  });

  it('writes no plan in SQL that would mean something else', () => {
    expect(exported('SELECT n / 2 FROM t', { format: 'plan', steps: 0 })).toContain(
      'cannot say what MySQL means',
    );
  });

  it('edits, imports and drafts tables in its spelling', async () => {
    const grid = createGridApi(playground.loadSetup);
    const rowsOf = (result: object, query: string): unknown => {
      const setup = 'setup' in result ? String(result.setup) : JSON.stringify(result);
      const report = playground.report({ setup, query, options: MYSQL });
      return report.verdict === 'error' ? [report.problem.message, setup] : report.original.rows;
    };
    const setup = String.raw`CREATE TABLE u (s text); INSERT INTO u VALUES ("it\"s");`;
    const edit = { kind: 'setCell', table: 'u', row: 0, column: 0, value: 'a\\b' } as const;
    expect(rowsOf(grid.editSetup(setup, edit, MYSQL), 'SELECT s FROM u')).toEqual([['a\\b']]);
    const imported = await grid.addImport(setup, 'People', 'Full Name,Age\nAda,36', {}, MYSQL);
    expect(rowsOf(imported, 'SELECT `Full Name`, age FROM People')).toEqual([['Ada', '36']]);
    const query = 'SELECT `group` FROM `order` WHERE FALSE';
    const drafted = draftSetup('', query, playground.loadSetup('', MYSQL).schema);
    expect(rowsOf({ setup: drafted }, query)).toEqual([]);
  });
});
