/** Functions and procedures. Their bodies hold statements that must not be taken for the script's. */
import { SqlError } from '../../base/error.ts';
import type { Parser } from '../cursor.ts';
import { effectsOf } from '../effects.ts';
import { parseTypeName } from '../expressions/typeName.ts';
import type { CreateRoutine, Effect, TypedName } from '../objectSyntax.ts';
import type { TypeName } from '../syntax.ts';

const BATCH_END = /^[ \t]*go[ \t]*;?[ \t]*$/gim;
const BATCH_STARTS = ['insert', 'update', 'delete', 'select', 'set', 'declare', 'if', 'return'];

function pass(p: Parser): void {
  if (p.atKind('end')) throw p.unexpected('END');
  p.take();
}

export function skipBlock(p: Parser): void {
  let open = 0;
  do {
    if (p.at('begin') && ['tran', 'transaction'].includes(p.peek().key)) p.take();
    else if (p.acceptAny('begin', 'case')) open++;
    else if (!p.accept('end')) pass(p);
    else if (!p.acceptAny('if', 'loop', 'while', 'repeat')) {
      p.accept('case');
      open--;
    }
  } while (open > 0);
}

/** SQL Server's body runs on past any semicolon, to the end of its batch. */
function skipBatch(p: Parser): void {
  BATCH_END.lastIndex = p.token.start;
  const end = BATCH_END.exec(p.text)?.index;
  if (end === undefined) throw new SqlError('syntax', 'This body needs BEGIN and END.', p.token);
  while (p.token.start < end) p.take();
}

/** Moves to the end of the statement. Gives the body's effects, and the words outside of it. */
export function readBody(p: Parser): { effects: Effect[]; words: string[] } {
  const { start } = p.token;
  const quoted: string[] = [];
  const words: string[] = [];
  while (!p.atStatementEnd() && !(p.at('go') && p.atLineStart())) {
    if (p.at('begin')) {
      skipBlock(p);
      break;
    }
    if (p.at('as') && BATCH_STARTS.includes(p.peek().key)) {
      skipBatch(p);
      break;
    }
    if (p.atKind('string') && words.at(-1) === 'as') quoted.push(p.token.text);
    if (p.atKind('invalid') && p.token.end === p.text.length) throw p.unexpected('a body');
    words.push(p.take().key);
  }
  return { effects: [p.text.slice(start, p.end), ...quoted].flatMap(effectsOf), words };
}

function typeIfReadable(p: Parser): TypeName | undefined {
  const type = p.attempt(() => parseTypeName(p));
  // `users.id%TYPE` names a column.
  return type instanceof SqlError || p.at('%') ? undefined : type;
}

export function parseTypedName(p: Parser): TypedName {
  const name = p.label();
  const type = typeIfReadable(p);
  while (!p.atAny(',', ')')) p.skip();
  return { name, type };
}

/** Gives the parameters that are results, and the types of the others. */
function parseParameters(p: Parser): { columns: TypedName[]; signature: string } {
  const columns: TypedName[] = [];
  const types: string[] = [];
  if (!p.at('(') || p.accept('(', ')')) return { columns, signature: '' };
  p.parenthesisedList(() => {
    const mode = p.acceptAny('in', 'out', 'inout', 'variadic');
    if ((mode === 'out' || mode === 'inout') && p.atName()) columns.push(parseTypedName(p));
    let last = '';
    while (!p.atAny(',', ')', 'default', '=')) {
      if (p.atName()) last = p.token.text;
      p.skip();
    }
    while (!p.atAny(',', ')')) p.skip();
    if (mode !== 'out') types.push(last);
  });
  return { columns, signature: types.join() };
}

export function parseRoutine(p: Parser, start: number): CreateRoutine {
  p.accept('if', 'not', 'exists');
  const [name] = p.qualifiedName('a name for the function').slice(-1);
  const parameters = parseParameters(p);
  let { columns } = parameters;
  let returns: TypeName | undefined;
  let returnsSet = false;
  if (p.at('returns', 'table', '(')) {
    p.expect('returns', 'table');
    columns = p.parenthesisedList(() => parseTypedName(p));
    returnsSet = true;
  } else if (p.accept('returns')) {
    returnsSet = p.accept('setof');
    returns = typeIfReadable(p);
  }
  const { effects, words } = readBody(p);
  const traits = ` ${words.join(' ')} `;
  p.noteSkipped(start, 'A query that calls it can be planned, but not run.');
  return {
    kind: 'createRoutine',
    name,
    signature: parameters.signature,
    aggregate: false,
    returns: columns.length === 1 ? columns[0].type : returns,
    returnsSet,
    columns,
    strict: / strict | returns null on null input /.test(traits),
    volatile: !/ (?:immutable|stable|(?<!not )deterministic) /.test(traits),
    effects,
    span: p.spanFrom(start),
  };
}

/** Without a final function, an aggregate gives its state. */
export function parseAggregate(p: Parser, start: number): CreateRoutine {
  const [name] = p.qualifiedName('a name for the aggregate').slice(-1);
  let state: TypeName | undefined;
  let hasFinal = false;
  while (!p.atStatementEnd()) {
    if (p.accept('stype', '=')) state = typeIfReadable(p);
    else if (p.take().key === 'finalfunc') hasFinal = true;
  }
  p.noteSkipped(start, 'A query that calls it can be planned, but not run.');
  return {
    kind: 'createRoutine',
    name,
    signature: '',
    aggregate: true,
    returns: hasFinal ? undefined : state,
    returnsSet: false,
    columns: [],
    strict: false,
    volatile: false,
    effects: [],
    span: p.spanFrom(start),
  };
}
