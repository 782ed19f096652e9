/** An application's schema, laid out as pg_dump writes it. */

const COLUMNS = [
  'name character varying(255) NOT NULL',
  "state text DEFAULT 'new'::text NOT NULL",
  'description text',
  'position_in_list integer DEFAULT 0',
  'price numeric(12,2)',
  'is_active boolean DEFAULT true NOT NULL',
  "settings jsonb DEFAULT '{}'::jsonb",
  'token uuid',
  'due_on date',
  'created_at timestamp(6) without time zone DEFAULT now() NOT NULL',
  'updated_at timestamp with time zone',
  'labels text[]',
];

function entry(name: string, type: string, sql: string): string {
  return `--\n-- Name: ${name}; Type: ${type}; Schema: public; Owner: -\n--\n\n${sql};\n\n`;
}

function alteration(table: string, name: string, type: string, action: string): string {
  return entry(`${table} ${name}`, type, `ALTER TABLE ONLY public.${table}\n    ${action}`);
}

/** One text for each part of the dump. Tables have 8 to 15 columns. */
function partsOf(number: number): string[] {
  const table = `t${number}`;
  const sequence = `${table}_id_seq`;
  const columns = [
    'id bigint NOT NULL',
    'parent_id bigint',
    'owner_id bigint NOT NULL',
    ...COLUMNS.slice(0, 5 + (number % 8)),
    `CONSTRAINT ${table}_price_check CHECK ((price >= (0)::numeric))`,
  ];
  const counter = 'START WITH 1\n    INCREMENT BY 1\n    NO MINVALUE\n    NO MAXVALUE\n    CACHE 1';
  const index = (kind: string, name: string, key: string): string =>
    entry(name, 'INDEX', `CREATE ${kind} ${name} ON public.${table} USING btree (${key})`);
  const constraint = (name: string, type: string, sql: string): string =>
    alteration(table, name, type, `ADD CONSTRAINT ${name} ${sql}`);
  const reference = (column: string, parent: number): string =>
    constraint(
      `${table}_${column}_fkey`,
      'FK CONSTRAINT',
      `FOREIGN KEY (${column}) REFERENCES public.t${parent}(id) ON DELETE CASCADE`,
    );
  const nextId = `nextval('public.${sequence}'::regclass)`;
  return [
    entry(table, 'TABLE', `CREATE TABLE public.${table} (\n    ${columns.join(',\n    ')}\n)`) +
      entry(sequence, 'SEQUENCE', `CREATE SEQUENCE public.${sequence}\n    ${counter}`) +
      entry(
        sequence,
        'SEQUENCE OWNED BY',
        `ALTER SEQUENCE public.${sequence} OWNED BY public.${table}.id`,
      ),
    alteration(table, 'id', 'DEFAULT', `ALTER COLUMN id SET DEFAULT ${nextId}`),
    constraint(`${table}_pkey`, 'CONSTRAINT', 'PRIMARY KEY (id)'),
    index('INDEX', `${table}_on_parent`, 'parent_id') +
      index('UNIQUE INDEX', `${table}_on_owner_and_name`, 'owner_id, name'),
    reference('parent_id', Math.floor(number / 2)) + reference('owner_id', number % 10),
  ];
}

const OPENING = `--
-- PostgreSQL database dump
--

SET statement_timeout = 0;
SET client_encoding = 'UTF8';
SET standard_conforming_strings = on;
SELECT pg_catalog.set_config('search_path', '', false);
SET check_function_bodies = false;

`;

export function dumpOf(tableCount: number): string {
  const tables = Array.from({ length: tableCount }, (_, number) => partsOf(number));
  const parts = tables[0].map((_, part) => tables.map((table) => table[part]).join(''));
  return OPENING + parts.join('');
}
