/** An expression on one row, as a tree of the values that the executor gives for its parts. */
import { compare } from '../../plan/build.ts';
import { isSubquery, type Case, type Expr, type Not } from '../../plan/expression.ts';
import { code, say } from '../../plan/phrase.ts';
import { printExpression, quantifierOf } from '../../plan/printExpression.ts';
import { expanded, isShared } from '../../plan/shared.ts';
import { operandsOf } from '../../plan/traverse.ts';
import { holderOf } from '../trace/rows.ts';
import type { Scope } from '../trace/stage.ts';
import { columnDetail, outcomeOf } from './columns.ts';
import { beganAt, PLAIN, tally, under, type Detail, type Explainer } from './detail.ts';
import type { Inquiry } from './inquiry.ts';
import type { Line, NullSource } from './model.ts';
import { piecesOf } from './pieces.ts';
import { subqueryDetail } from './subqueries.ts';

/** Past these, lines still have their values, but nothing under them. */
const MOST_LINES = 150;
const MOST_DEPTH = 12;

function merged(details: readonly Detail[]): Detail {
  const sources = details.flatMap((detail) => detail.sources);
  const children = details.flatMap((detail) => detail.children);
  return {
    sources: [...new Map(sources.map((source) => [source.label, source])).values()],
    children: [...new Map(children.map((line) => [JSON.stringify(line.pieces), line])).values()],
    rest: details.find((detail) => detail.rest)?.rest,
    note: details.find((detail) => detail.note)?.note,
  };
}

/** Whether the NOT is written inside its operand, as in NOT IN, or adds nothing worth a line. */
function readsAsOne({ operand }: Not): boolean {
  if (operand.kind === 'quantified') return quantifierOf(operand) === 'IN';
  return ['inList', 'exists', 'column', 'literal', 'is'].includes(operand.kind);
}

function nullLiteral({ span }: Expr, { subject }: Inquiry): NullSource {
  const label = subject.isWritten ? 'written in the query' : 'a constant in the plan';
  return { kind: 'literal', label, cause: say`a ${code('NULL')} is ${label}`, span };
}

export class TruthTree implements Explainer {
  readonly inquiry: Inquiry;
  private lines = 0;
  private depth = 0;

  constructor(inquiry: Inquiry) {
    this.inquiry = inquiry;
  }

  line(expr: Expr, scope: Scope): Line {
    const pieces = expr.kind === 'column' ? [expr.column.name] : piecesOf(expr, scope);
    const value = this.inquiry.evaluate(expr, scope);
    const outcome = value === undefined ? this.inquiry.test(expr, scope) : outcomeOf(value, expr);
    if (outcome === undefined) return { pieces, ...PLAIN, note: 'not needed, and would fail' };
    if (++this.lines > MOST_LINES || this.depth >= MOST_DEPTH) {
      return { pieces, outcome, ...PLAIN, note: 'not followed further' };
    }
    this.depth++;
    const { sources, children, note, rest } = this.detail(expr, scope);
    this.depth--;
    // A computed column's definition says all that its own line would.
    if (expr.kind === 'column' && sources.length === 0 && children.length === 1) return children[0];
    return { pieces, outcome, sources, children, note, rest };
  }

  detail(expr: Expr, scope: Scope): Detail {
    if (isSubquery(expr)) return subqueryDetail(this, expr, scope);
    const isNull = (each: Expr): boolean => this.inquiry.evaluate(each, scope) === null;
    if (isShared(expr)) return this.detail(expanded(expr), scope);
    switch (expr.kind) {
      case 'literal':
        return expr.value === null ? beganAt(nullLiteral(expr, this.inquiry)) : PLAIN;
      case 'column': {
        const holder = holderOf(scope, expr.column);
        return holder ? columnDetail(this, holder, expr.column) : PLAIN;
      }
      case 'and':
      case 'or':
        return this.tests(expr.operands, scope, expr.kind === 'or' ? 'TRUE' : 'FALSE');
      case 'inList': {
        const equalities = expr.items.map((item) => compare('=', expr.operand, item));
        return this.tests(equalities, scope);
      }
      case 'not':
        return readsAsOne(expr)
          ? this.detail(expr.operand, scope)
          : under(this.line(expr.operand, scope));
      case 'case':
        return this.caseDetail(expr, scope);
      case 'coalesce': {
        const taken = expr.operands.findIndex((each) => !isNull(each));
        const tried = expr.operands.slice(0, taken < 0 ? undefined : taken + 1);
        return merged(tried.map((operand) => this.operandDetail(operand, scope)));
      }
      case 'call':
      case 'parameter':
      case 'cast':
      case 'compare':
      case 'is': {
        const operands = operandsOf(expr);
        const detail = merged(operands.map((operand) => this.operandDetail(operand, scope)));
        if (!isNull(expr) || operands.some(isNull)) return detail;
        const name = expr.kind === 'call' ? expr.fn.name : 'it';
        const cause = say`${code(printExpression(expr))} gives NULL`;
        const label = `${name} gives NULL`;
        return { ...detail, sources: [{ kind: 'operator', label, cause, span: expr.span }] };
      }
    }
  }

  private tests(conditions: readonly Expr[], scope: Scope, decisive?: 'TRUE' | 'FALSE'): Detail {
    const candidates = conditions.map((condition) => ({ condition, scope }));
    return tally(this, candidates, decisive);
  }

  /** Values stay on their parent's line, and whatever is computed gets a line of its own. */
  private operandDetail(operand: Expr, scope: Scope): Detail {
    if (operand.kind === 'column' || operand.kind === 'literal') return this.detail(operand, scope);
    if (operand.kind === 'cast') return this.operandDetail(operand.operand, scope);
    return under(this.line(operand, scope));
  }

  private caseDetail({ branches, otherwise, span }: Case, scope: Scope): Detail {
    const taken = branches.findIndex(({ when }) => this.inquiry.test(when, scope) === 'TRUE');
    const tried = branches.slice(0, taken < 0 ? undefined : taken + 1).map(({ when }) => when);
    const result = taken < 0 ? otherwise : branches[taken].result;
    const detail = merged([this.tests(tried, scope), this.operandDetail(result, scope)]);
    if (taken >= 0 || result.kind !== 'literal' || result.value !== null) return detail;
    const cause = say`a ${code('CASE')} with no TRUE branch gives NULL`;
    return { ...detail, sources: [{ kind: 'literal', label: 'no WHEN is TRUE', cause, span }] };
  }
}
