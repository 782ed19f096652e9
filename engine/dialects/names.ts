export const DIALECT_NAMES = ['postgres', 'mysql', 'sqlite', 'duckdb'] as const;

export type DialectName = (typeof DIALECT_NAMES)[number];

export interface DialectOption {
  /** Whose answers to give. Without one they are PostgreSQL's, and other spellings are accepted. */
  dialect?: DialectName;
}
