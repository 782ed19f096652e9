/** Z3, with the engine that puts questions to it. */
import { expose } from 'comlink';
import initZ3 from 'z3-solver/build/z3-built.js';
import { z3Of, type Z3 } from '../../../engine/prove/z3.ts';
import { createSolverApi } from '../../../engine/workbench/solverApi.ts';
import { startable } from './serve.ts';

let z3: Z3;

expose({
  ...startable(async ([wasmBinary]) => {
    z3 = z3Of(await initZ3({ wasmBinary }));
    return undefined;
  }),
  ...createSolverApi((script) => z3(script)),
});
