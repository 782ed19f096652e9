/** The tables, their rows and the queries, for an engine's own shell. */
import { endsInComment } from '../sql/lexer.ts';
import { about, type Exported, type Workload } from './exported.ts';
import type { Dialect } from './sql/dialect.ts';
import { setupScript, translateQuery, withComments } from './sql/index.ts';
import { shortfallsOf } from './sql/shortfalls.ts';

export function script({ setup, inputs, queries }: Workload, dialect: Dialect): Exported {
  const translated = queries.map((query) => {
    const { sql, notes } = translateQuery(query.sql, dialect, setup, inputs);
    const shortfalls = shortfallsOf(query.sql, query.plan, setup, dialect).map(
      ({ remark }) => remark,
    );
    const heading = query.label === undefined ? [] : [query.label];
    return {
      statement: withComments({ sql, notes: [...heading, ...notes, ...shortfalls] }),
      remarks: shortfalls.map((remark) => about(query, remark)),
    };
  });
  const statements = [
    ...setupScript(setup, dialect, queries.map(({ sql }) => sql).join('\n'), inputs),
    ...translated.map(({ statement }) => (endsInComment(statement) ? `${statement}\n` : statement)),
  ];
  const ended = statements.map((sql) => `${sql};\n`);
  return { text: ended.join('\n'), remarks: translated.flatMap(({ remarks }) => remarks) };
}
