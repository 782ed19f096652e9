/** The three-valued hash semi join, under IN, ANY, ALL, marks and null-aware anti joins. */
import { conjunctsOf, is } from '../plan/build.ts';
import { columnsIn, reads } from '../plan/columns.ts';
import type { Expr } from '../plan/expression.ts';
import type { PlanNode, Probed } from '../plan/node.ts';
import { operandsOf, partsOf } from '../plan/traverse.ts';
import type { Truth } from '../types/type.ts';
import { buildFor, hashKeyOf, type BuildSide } from './buildSide.ts';
import type { Compiler, Test } from './compiler.ts';
import { HashIndex } from './hashIndex.ts';
import { ABSENT } from './hashChains.ts';

export interface Marker {
  /** For the probe row in the registers. Against no build rows it is FALSE, even for a NULL. */
  mark(): Truth;
  probed(): Probed;
}

function anyIsNull(compiler: Compiler, exprs: readonly Expr[]): Test {
  const values = exprs.map((expr) => compiler.value(expr));
  if (exprs.length === 1) return compiler.test(is(exprs[0], null));
  return () => {
    for (const value of values) if (value() === null) return true;
    return false;
  };
}

/** Whether some row passes `test`, which reads nothing but that row, and the conjuncts too. */
function someRow(
  compiler: Compiler,
  side: BuildSide,
  test: Test,
  conjuncts: readonly Expr[],
): Test {
  if (conjuncts.length > 0) {
    const index = new HashIndex(compiler, side, conjuncts, { only: test });
    return () => !index.isEmpty() && index.hasMatch();
  }
  // Nothing depends on the probe, so one answer serves until the next build.
  let version = -1;
  let found = false;
  return () => {
    if (version === side.version) return found;
    found = false;
    for (let row = 0; !found && row < side.rows.length; row++) {
      side.rows.load(row);
      found = test();
    }
    version = side.version;
    return found;
  };
}

export function compileMarker(
  compiler: Compiler,
  build: PlanNode,
  on: readonly Expr[],
  comparison: Expr,
): Marker {
  const { side, rest } = buildFor(compiler, build, new Set(columnsIn(comparison)), on);
  const compared = conjunctsOf(comparison);
  const operands = partsOf(comparison)
    .filter((part) => part.kind === 'compare')
    .flatMap(operandsOf);
  const keys = compared.map((conjunct) => hashKeyOf(conjunct, build));
  const isHashable = keys.every((key) => key !== undefined);
  const probeKeys = isHashable
    ? keys.map((key) => key.probe)
    : operands.filter((each) => !reads(each, build));
  const buildKeys = isHashable
    ? keys.map((key) => key.build)
    : operands.filter((each) => reads(each, build));
  const probeHasNull = anyIsNull(compiler, probeKeys);
  const buildRowHasNull = anyIsNull(compiler, buildKeys);

  const matches = new HashIndex(compiler, side, [...rest, ...compared], { existenceOnly: true });
  const unknown = [...rest, is(comparison, null)];
  const unknownAmongAll = new HashIndex(compiler, side, unknown);
  // A probe key without NULLs can only be UNKNOWN against a build key that has one.
  const missIsUnknown = someRow(
    compiler,
    side,
    buildRowHasNull,
    keys.length === 1 ? rest : unknown,
  );
  const candidates = new HashIndex(compiler, side, rest, { loads: true });

  function mark(): Truth {
    if (matches.hasMatch()) return true;
    if (compared.length === 0 || side.rows.length === 0) return false;
    if (!isHashable || probeHasNull()) return unknownAmongAll.hasMatch() ? null : false;
    return !matches.holdsEveryRow() && missIsUnknown() ? null : false;
  }

  function probed(): Probed {
    let row = candidates.first();
    while (row !== ABSENT && !buildRowHasNull()) row = candidates.after(row);
    return { buildHasNull: row !== ABSENT, probeHasNull: probeHasNull(), mark: mark() };
  }

  return { mark, probed };
}
