/** Triggers and rules, of which we keep only when they fire and what they may change. */
import type { Parser } from '../cursor.ts';
import { effectsOf } from '../effects.ts';
import type { CreateTrigger, RowEvent } from '../objectSyntax.ts';
import { readBody } from './routines.ts';

const EVENTS: readonly RowEvent[] = ['insert', 'update', 'delete', 'truncate'];

const RISK = 'It does not run here, so a table that it would have changed gives no rows.';

export function parseTrigger(p: Parser, start: number): CreateTrigger {
  p.accept('if', 'not', 'exists');
  const name = p.qualifiedName('a name for the trigger').at(-1)?.text ?? '';
  const heading: string[] = [];
  while (!p.at('on') && !p.atStatementEnd()) heading.push(p.take().key);
  p.expect('on');
  const table = p.qualifiedName();
  // SQL Server names the events after the table.
  const eventsFollow = heading.length === 0;
  if (eventsFollow) while (!p.at('as') && !p.atStatementEnd()) heading.push(p.take().key);
  const { effects, words } = readBody(p);
  const perRow = words.includes('row') || !(eventsFollow || words.includes('execute'));
  p.noteSkipped(start, RISK);
  return {
    kind: 'createTrigger',
    what: 'trigger',
    name,
    table,
    events: EVENTS.filter((event) => heading.includes(event)),
    intercepts: heading.includes('instead') || (heading.includes('before') && perRow),
    perRow,
    effects,
    span: p.spanFrom(start),
  };
}

export function parseRule(p: Parser, start: number): CreateTrigger {
  const name = p.name('a name for the rule').text;
  p.expect('as', 'on');
  if (p.at('select')) throw p.unsupported('A rule ON SELECT');
  const event = p.expectAny(...EVENTS);
  p.expect('to');
  const table = p.qualifiedName();
  while (!p.accept('do')) p.skip();
  const intercepts = p.acceptAny('instead', 'also') === 'instead';
  const commands = p.token.start;
  while (!p.atStatementEnd()) p.skip();
  p.noteSkipped(start, RISK);
  return {
    kind: 'createTrigger',
    what: 'rule',
    name,
    table,
    events: [event],
    intercepts,
    perRow: true,
    effects: effectsOf(p.text.slice(commands, p.end)),
    span: p.spanFrom(start),
  };
}
