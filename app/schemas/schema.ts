/** Tables with rows, and queries to try on them. */
export interface ReadySchema {
  readonly name: string;
  readonly summary: string;
  readonly setup: string;
  readonly examples: readonly Readonly<{ title: string; query: string }>[];
}
