import type { ReactNode } from 'react';
import type { Cell, Inputs } from '../../engine/protocol.ts';
import { editParameter } from '../store/edits.ts';
import { usePlayground } from '../store/playground.ts';
import { Button } from '../ui/Button.tsx';
import { Icon } from '../ui/Icon.tsx';
import styles from './InputFields.module.css';

function placeholderFor(value: Cell | undefined): string {
  if (value === undefined) return 'no value yet';
  return value === null ? 'NULL' : 'empty text';
}

export function ParameterField({ name, text, type }: Inputs['parameters'][number]): ReactNode {
  const value = usePlayground(({ scenario: { options } }) =>
    options.parameters && Object.hasOwn(options.parameters, name)
      ? options.parameters[name]
      : undefined,
  );
  const canBeEmpty = type === undefined || type === 'text';
  const enter = (typed: string): void =>
    editParameter(name, typed === '' && !canBeEmpty ? undefined : typed);
  const hint = type?.endsWith('[]') ? 'A list, such as {1,2,NULL}' : undefined;
  return (
    <div className={styles.field}>
      <label>
        <span className={styles.name} title={`${text} ${type ?? ''}`}>
          <code>{text}</code> {type}
        </span>
        <input
          value={value ?? ''}
          placeholder={placeholderFor(value)}
          title={canBeEmpty ? 'Enter in the empty field gives empty text' : hint}
          data-null={value === null || undefined}
          spellCheck={false}
          autoCapitalize="off"
          onChange={({ target }) => enter(target.value)}
          onKeyDown={({ key, currentTarget }) => key === 'Enter' && enter(currentTarget.value)}
        />
      </label>
      <Button
        variant="quiet"
        size="small"
        aria-label={`Make ${text} NULL`}
        disabled={value === null}
        onClick={() => editParameter(name, null)}
      >
        NULL
      </Button>
      <Button
        variant="quiet"
        size="small"
        aria-label={`Clear ${text}`}
        title="Take the value away"
        disabled={value === undefined}
        onClick={() => editParameter(name, undefined)}
      >
        <Icon name="close" size={11} />
      </Button>
    </div>
  );
}
