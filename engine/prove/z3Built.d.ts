declare module 'z3-solver/build/z3-built.js' {
  export default function initZ3(options?: object): Promise<import('./z3.ts').Z3Module>;
}
