import type { ReactNode } from 'react';
import { counted } from '../../engine/base/wording.ts';
import {
  DIALECT_NAMES,
  type DialectAnswer,
  type Outcome,
  type Scenario,
  type Standing,
} from '../../engine/protocol.ts';
import { CellValue } from '../ui/CellValue.tsx';
import { FieldBadge } from '../ui/FieldBadge.tsx';
import { Confirmation } from './Confirmation.tsx';
import styles from './Portability.module.css';

const STANDINGS: Readonly<Record<Standing, string>> = {
  same: 'the same',
  rows: 'another result',
  nullability: 'other nullability',
  open: 'other rows, which may be allowed',
  fails: 'fails',
  unknown: 'cannot tell',
};

interface AnswerCardProps {
  readonly answer: DialectAnswer;
  readonly scenario: Scenario;
  /** The others are held against it. */
  readonly isOwn: boolean;
}

export function AnswerCard({ answer, scenario, isOwn }: AnswerCardProps): ReactNode {
  const { dialect, standing, outcome, remarks, respeltSetup } = answer;
  const { status, message, columns, rows, omitted = 0 } = outcome;
  const name = DIALECT_NAMES[dialect];
  return (
    <section className={styles.card} aria-label={name}>
      <h3>
        {name}
        {status === 'ok' && (
          <span className={styles.muted}>{counted(rows.length + omitted, 'row')}</span>
        )}
        {!isOwn && (
          <span className={styles.standing} data-standing={standing}>
            {STANDINGS[standing]}
          </span>
        )}
      </h3>
      {columns.length > 0 && <Rows {...outcome} label={`Rows in ${name}`} />}
      {omitted > 0 && <p className={styles.muted}>These are the first {rows.length}.</p>}
      {message !== undefined && <p>{message}</p>}
      {remarks.map((remark) => (
        <p key={remark}>{remark}</p>
      ))}
      {respeltSetup !== undefined && (
        <p className={styles.muted}>
          It cannot read the setup, so it was given the finished tables.
        </p>
      )}
      {columns.length > 0 && <Confirmation answer={answer} scenario={scenario} />}
    </section>
  );
}

function Rows({ columns, rows, label }: Outcome & { label: string }): ReactNode {
  return (
    <div className={styles.rows} role="group" aria-label={label} tabIndex={0}>
      <table>
        <thead>
          <tr>
            {columns.map(({ name, nullable }, position) => (
              <th key={position} scope="col">
                <FieldBadge name={name} nullable={nullable} />
              </th>
            ))}
          </tr>
        </thead>
        <tbody>
          {rows.map((row, index) => (
            <tr key={index}>
              {row.map((cell, position) => (
                <td key={position}>
                  <CellValue cell={cell} type={columns[position].type} />
                </td>
              ))}
            </tr>
          ))}
        </tbody>
      </table>
    </div>
  );
}
