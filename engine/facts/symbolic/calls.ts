/** Functions, operators and casts. */
import { unlessFailing } from '../../base/error.ts';
import type { ScalarFunction } from '../../functions/signature.ts';
import type { Call, CastExpr } from '../../plan/expression.ts';
import { code, say } from '../../plan/phrase.ts';
import type { Value } from '../../types/type.ts';
import { mayBeNull, neverNull, type Nullability } from '../fact.ts';
import { all, any, not, variable, type Formula } from '../logic/formula.ts';
import { comparison } from './conditions.ts';
import { contentOf, MOST_CONSTANTS, type Constant, type Content } from './content.ts';
import { fromLastResort, fromOperands, type Operand } from './operands.ts';
import { isTrue, type Logical, type Reason } from './value.ts';

type Run = ScalarFunction['run'];

function tried(run: Run, args: readonly Value[]): Value {
  return unlessFailing(() => run(...args)) ?? null;
}

/** What a function gives wherever all its arguments are constants, as in `coalesce(x, 0) + 1`. */
function resultsOf(run: Run, args: readonly Operand[]): Constant[] {
  let choices: { when: Formula; values: Value[] }[] = [{ when: true, values: [] }];
  for (const { value: arg } of args) {
    choices = choices.slice(0, MOST_CONSTANTS).flatMap(({ when, values }) =>
      arg.content.constants.map((constant) => ({
        when: all([when, constant.when]),
        values: [...values, constant.value],
      })),
    );
  }
  return choices
    .slice(0, MOST_CONSTANTS)
    .map(({ when, values }) => ({ when, value: tried(run, values) }))
    .filter(({ value }) => value !== null);
}

/** For each number, that just so many of the formulas hold. */
function tallied(formulas: readonly Formula[]): Constant[] {
  let exactly: Formula[] = [true];
  for (const formula of formulas) {
    const before = exactly;
    exactly = [...before.slice(0, MOST_CONSTANTS), false].map((same, count) =>
      any([all([same, not(formula)]), count > 0 && all([before[count - 1], formula])]),
    );
  }
  return exactly.slice(0, MOST_CONSTANTS).map((when, value) => ({ when, value }));
}

function contentOfCall({ fn, type }: Call, args: readonly Operand[]): Content {
  const nulls = args.map(({ value }) => value.isNull);
  if (fn.name === 'num_nulls') return contentOf(type, tallied(nulls));
  if (fn.name === 'num_nonnulls') return contentOf(type, tallied(nulls.map(not)));
  const isStrict = fn.nulls === 'strict' || fn.nulls === 'strict-or-null';
  return contentOf(type, isStrict && args.length > 0 && !fn.opaque ? resultsOf(fn.run, args) : []);
}

function nullIf([first, second]: readonly Operand[]): Logical {
  const isEqual = isTrue(comparison('=', first.value, second.value, first.expr.type));
  return { isNull: any([first.value.isNull, isEqual]), content: first.value.content };
}

function isNullCall({ fn }: Call, nulls: readonly Formula[]): Formula {
  switch (fn.nulls) {
    case 'strict':
      return any(nulls);
    case 'strict-or-null':
      return any([variable(), ...nulls]);
    case 'first':
      return nulls[0];
    case 'first-or-null':
      return any([variable(), nulls[0]]);
    case 'all':
      return all(nulls);
    case 'any-of':
    case 'all-of':
      return any([variable(), nulls[1]]);
    case 'never':
      return false;
    case 'maybe':
      return variable();
  }
}

/** With a NULL to look for, only an empty array gives a verdict. */
function overItems(call: Call, nulls: readonly Formula[]): Logical {
  const isDecided = all([variable(), not(nulls[0])]);
  const decisive = call.fn.nulls === 'any-of';
  const constants = [
    { when: isDecided, value: decisive },
    { when: not(isDecided), value: !decisive },
  ];
  return { isNull: isNullCall(call, nulls), content: contentOf(call.type, constants) };
}

export function callResult(call: Call, args: readonly Operand[]): Logical {
  if (call.fn.name === 'nullif') return nullIf(args);
  const nulls = args.map(({ value }) => value.isNull);
  if (call.fn.nulls === 'any-of' || call.fn.nulls === 'all-of') return overItems(call, nulls);
  return { isNull: isNullCall(call, nulls), content: contentOfCall(call, args) };
}

function ownNull({ name, nulls, opaque }: ScalarFunction): Nullability {
  if (opaque) return mayBeNull('opaque', () => say`we cannot see into ${code(name)}`);
  if (nulls === 'any-of' || nulls === 'all-of' || name === '[]') {
    const fate = name === '[]' ? 'NULL or missing' : 'NULL';
    return mayBeNull('operator', () => say`an item of the array may be ${fate}`);
  }
  if (/^[-#]>/.test(name)) {
    const fate = name.endsWith('>>') ? "nothing, or JSON's null" : 'nothing';
    return mayBeNull('operator', () => say`${code(name)} gives NULL where it finds ${fate}`);
  }
  return mayBeNull(
    'operator',
    () => say`${code(name)} can give NULL even when no argument is NULL`,
  );
}

export function callReason({ fn }: Call, args: readonly Operand[], { isNull }: Logical): Reason {
  const name = code(fn.name);
  const { nullReason } = fn;
  return (given) => {
    if (nullReason) {
      return (fn.nulls === 'never' ? neverNull : mayBeNull)('declared', () => [nullReason]);
    }
    if (fn.nulls === 'never') {
      return neverNull('operator', () => say`${name} gives a value even for NULL arguments`);
    }
    if (fn.nulls === 'maybe') return mayBeNull('opaque', () => say`we cannot see into ${name}`);
    if (fn.nulls === 'all') return fromLastResort(args, fn.name, given);
    const deciding = fn.nulls === 'first' || fn.nulls === 'first-or-null' ? args.slice(0, 1) : args;
    const inherited = fromOperands(deciding, given);
    if (fn.nulls === 'strict' || fn.nulls === 'first') return inherited;
    const isOwn = all([isNull, ...deciding.map(({ value }) => not(value.isNull))]);
    return inherited.nullable && !given.allows(isOwn) ? inherited : ownNull(fn);
  };
}

export function castResult({ cast, type }: CastExpr, operand: Operand): Logical {
  return {
    isNull: operand.value.isNull,
    content: contentOf(type, type.isOpaque ? [] : resultsOf(cast.run, [operand])),
  };
}
