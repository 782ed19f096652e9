/** WITH. A CTE is bound anew wherever it is used, so each use has columns of its own. */
import type { Span } from '../base/error.ts';
import type { Recursive, WorkTable } from '../plan/node.ts';
import type { CommonTable, Query, SetOperation } from '../sql/syntax.ts';
import { leadOf } from '../sql/walk.ts';
import { INTEGER, UNKNOWN_TYPE } from '../types/index.ts';
import { bindBody, checkSameWidth, combine } from './body.ts';
import {
  bindError,
  unsupported,
  type Bound,
  type CommonTableBinding,
  type Env,
} from './context.ts';
import { bindLimit, bindOuterOrder } from './ordering.ts';
import { asTable, checkColumnList, withSettledTypes, withTypes } from './reshape.ts';
import { sharedType } from './types.ts';

const SHAPE =
  'A recursive CTE must be: a query that does not use it, UNION [ALL], a query that does.';

function withBinding(env: Env, binding: CommonTableBinding): Env {
  return { ...env, commonTables: [binding, ...env.commonTables] };
}

class Definition {
  used = false;
  private active = false;
  private readonly table: CommonTable;
  private readonly declaredRecursive: boolean;

  constructor(table: CommonTable, declaredRecursive: boolean) {
    this.table = table;
    this.declaredRecursive = declaredRecursive;
  }

  bind(alias: string, span: Span, env: Env): Bound {
    if (this.active) {
      throw unsupported(`Recursion between "${this.table.name.text}" and another CTE`, span);
    }
    this.used = true;
    this.active = true;
    try {
      return this.bindQuery(alias, env);
    } finally {
      this.active = false;
    }
  }

  private asTable(bound: Bound, alias: string, env: Env): Bound {
    return asTable(withSettledTypes(bound, env), alias, this.table.columns, env.binder.ids);
  }

  private bindQuery(alias: string, outer: Env): Bound {
    const { name, query } = this.table;
    let self: CommonTableBinding['bind'] = (_alias, span) => {
      throw bindError(SHAPE, span);
    };
    const env = withBinding(outer, {
      name: name.text,
      yields: !this.declaredRecursive,
      bind: (...args) => self(...args),
    });
    const { body } = query;
    if (body.kind !== 'setOperation' || body.operator !== 'union') {
      return this.asTable(env.binder.query(query, env), alias, env);
    }
    return withCommonTables(query, env, (inner) => {
      const anchor = bindBody(leadOf(body), inner);
      let recursion = new Recursion(this.table, anchor, inner);
      self = (...args) => recursion.workTable(...args);
      let term = bindBody(body.right, inner);
      for (
        let wider = recursion.widened(body, term);
        wider;
        wider = recursion.widened(body, term)
      ) {
        recursion = wider;
        term = bindBody(body.right, inner);
      }
      if (!recursion.usedAt) {
        const ordered = bindOuterOrder(combine(body, anchor, term, inner), query, inner);
        return this.asTable(bindLimit(ordered, query.limit, inner), alias, inner);
      }
      if (!this.declaredRecursive) inner.binder.note(name.span, 'implicit-recursion', name.text);
      if (query.orderBy.length > 0) {
        throw unsupported('ORDER BY in a recursive CTE', query.orderBy[0].span);
      }
      return bindLimit(recursion.finish(body, term, alias), query.limit, inner);
    });
  }
}

/** A CTE's names come from its column list or its anchor, and its types from its anchor. */
class Recursion {
  usedAt?: Span;
  private readonly table: CommonTable;
  private readonly anchor: Bound;
  private readonly env: Env;
  private readonly iteration: WorkTable['iteration'];

  constructor(table: CommonTable, anchor: Bound, env: Env) {
    const { ids } = env.binder;
    checkColumnList(table.columns, anchor.columns.length, table.name.text);
    this.table = table;
    this.anchor = withSettledTypes(anchor, env);
    this.env = env;
    this.iteration = ids.column('iteration', INTEGER);
  }

  private columns(alias: string): Bound['columns'] {
    return this.anchor.columns.map(({ name, type, declared = type }, i) => {
      const whole = this.env.dialect.types.combined?.(type, [declared, type]) ?? type;
      return this.env.binder.ids.column(this.table.columns.at(i)?.text ?? name, whole, alias);
    });
  }

  workTable(alias: string, span: Span, from: Env): Bound {
    const name = this.table.name.text;
    if (from.barriers.length > this.env.barriers.length) {
      throw bindError(
        `The recursive CTE "${name}" cannot use itself within ${from.barriers.at(-1)}.`,
        span,
      );
    }
    if (this.usedAt && this.usedAt !== span) {
      throw bindError(`The recursive CTE "${name}" can use itself only once.`, span);
    }
    this.usedAt = span;
    const columns = this.columns(alias);
    const id = this.env.binder.ids.node();
    return {
      root: { kind: 'workTable', id, span, name, columns, iteration: this.iteration },
      columns,
    };
  }

  /** A fresh start from an anchor that can hold the term's values, where the dialect wants one. */
  widened(union: SetOperation, term: Bound): Recursion | undefined {
    const { anchor, env } = this;
    if (!this.usedAt || env.dialect.recursiveTypes === 'anchor') return undefined;
    checkSameWidth(union, anchor, term);
    const types = anchor.columns.map(({ type }, i) =>
      sharedType([type, term.columns[i].type], `Column ${i + 1} of UNION`, union.right.span, env),
    );
    const wider = withTypes(anchor, types, env);
    return wider === anchor ? undefined : new Recursion(this.table, wider, env);
  }

  finish(union: SetOperation, term: Bound, alias: string): Bound {
    const { ids } = this.env.binder;
    if (union.byName) throw unsupported('BY NAME in a recursive CTE', union.span);
    checkSameWidth(union, this.anchor, term);
    const types = this.anchor.columns.map(({ type }) => type);
    term.columns.forEach(({ type }, i) => {
      if (type === types[i] || type === UNKNOWN_TYPE) return;
      this.env.binder.note(
        union.right.span,
        'recursive-term-cast',
        i + 1,
        type.name,
        types[i].name,
      );
    });
    const fitted = withTypes(term, types, this.env, true);
    const root: Recursive = {
      kind: 'recursive',
      id: ids.node(),
      span: this.table.span,
      name: this.table.name.text,
      all: union.all,
      anchor: { root: this.anchor.root, columns: this.anchor.columns },
      term: { root: fitted.root, columns: fitted.columns },
      columns: this.columns(alias),
      iteration: this.iteration,
    };
    return { root, columns: root.columns };
  }
}

/** Binds the rest of a query with its CTEs in reach. */
export function withCommonTables(query: Query, env: Env, bindRest: (env: Env) => Bound): Bound {
  if (!query.with) return bindRest(env);
  const { recursive, tables } = query.with;
  const definitions = tables.map((table) => new Definition(table, recursive));
  const reaching = (count: number): Env => ({
    ...env,
    commonTables: [...bindings.slice(0, count), ...env.commonTables],
  });
  const bindings = tables.map(({ name }, i): CommonTableBinding => {
    if (tables.slice(0, i).some((other) => other.name.text === name.text)) {
      throw bindError(`There are two CTEs called "${name.text}".`, name.span);
    }
    return {
      name: name.text,
      bind: (alias, span) =>
        definitions[i].bind(alias, span, reaching(recursive ? tables.length : i)),
    };
  });
  const bound = bindRest(reaching(tables.length));
  // A CTE that nothing uses is still checked.
  for (let i = tables.length - 1; i >= 0; i--) {
    if (!definitions[i].used) bindings[i].bind(tables[i].name.text, tables[i].span, env);
  }
  return bound;
}
