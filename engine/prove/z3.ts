/** Z3, spoken to in SMT-LIB text. No thread is started, so no host needs special headers. */

/** Runs a script from a clean state, and gives what it printed. */
export type Z3 = (script: string) => string;

export interface Z3Module {
  _Z3_mk_config(): number;
  _Z3_mk_context(config: number): number;
  _Z3_del_context(context: number): void;
  _set_noop_error_handler(context: number): void;
  ccall(name: string, returns: 'string', types: readonly string[], args: unknown[]): string;
}

export function z3Of(module: Z3Module): Z3 {
  /* oxlint-disable no-underscore-dangle -- Emscripten names these. */
  const config = module._Z3_mk_config();
  return (script) => {
    // A context of its own keeps an answer from depending on what was asked before.
    const context = module._Z3_mk_context(config);
    module._set_noop_error_handler(context);
    const types = ['number', 'string'];
    const output = module.ccall('Z3_eval_smtlib2_string', 'string', types, [context, script]);
    module._Z3_del_context(context);
    return output;
  };
}
