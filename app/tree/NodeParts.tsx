/** The parts of an operator that a card and an outline's line both show. */
import type { MouseEvent, ReactNode } from 'react';
import { counted } from '../../engine/base/wording.ts';
import type { FieldView, NamedQueryView, NodeView } from '../../engine/protocol.ts';
import { classNames } from '../ui/classNames.ts';
import { FieldBadge } from '../ui/FieldBadge.tsx';
import { Icon } from '../ui/Icon.tsx';
import { hasNewTitle } from './difference.ts';
import { fieldDiffers, type Turn } from './fields.ts';
import type { TreeItem } from './items.ts';
import styles from './NodeParts.module.css';
import type { ItemProps } from './treeWidget.ts';
import {
  CHANGE_LABELS,
  describeFold,
  describeRows,
  explainRows,
  nameOfQuery,
  QUERY_KINDS,
  TURN_LABELS,
} from './wording.ts';

/** A click on a part is not also a click on its operator. */
function alone(act: () => void): (event: MouseEvent) => void {
  return (event) => {
    event.stopPropagation();
    act();
  };
}

export function Differing({ when, children }: { when: boolean; children: string }): ReactNode {
  return when ? <mark className={styles.differs}>{children}</mark> : children;
}

export function Title({ item }: { item: TreeItem }): ReactNode {
  return (
    <span className={styles.title}>
      <Differing when={hasNewTitle(item)}>{item.node.title}</Differing>
    </span>
  );
}

export function ChangeTag({ change }: { change: NonNullable<NodeView['change']> }): ReactNode {
  return (
    <span className={styles.tag} data-tag={change}>
      {CHANGE_LABELS[change]}
    </span>
  );
}

export function NullHandlingTag({ label }: { label: string }): ReactNode {
  return <span className={styles.nullHandling}>{label}</span>;
}

interface QueryTagProps {
  readonly query: NamedQueryView;
  readonly onClick?: (event: MouseEvent) => void;
}

export function QueryTag({ query, onClick }: QueryTagProps): ReactNode {
  return (
    <span className={styles.query} onClick={onClick}>
      <span>{QUERY_KINDS[query.kind]}</span> {nameOfQuery(query)}
    </span>
  );
}

/** A click on a name folds its query as a unit. */
export function QueryTags({ item, actions }: ItemProps): ReactNode {
  const fold = item.children.length > 0 ? alone(() => actions.toggle(item)) : undefined;
  return item.node.tops?.map((query, i) => <QueryTag key={i} query={query} onClick={fold} />);
}

/** For the pointer. The keyboard folds with the left and right arrows. */
export function FoldToggle(props: ItemProps & { className: string }): ReactNode {
  const { item, folded, actions, className } = props;
  return (
    <span
      className={classNames(styles.toggle, className)}
      title={folded ? 'Unfold' : 'Fold'}
      onClick={alone(() => actions.toggle(item))}
    >
      <Icon name={folded ? 'right' : 'down'} size={11} />
    </span>
  );
}

export function FoldCount({ item, actions }: ItemProps): ReactNode {
  return (
    <span className={styles.foldCount} onClick={alone(() => actions.toggle(item))}>
      {describeFold(item)}
    </span>
  );
}

export function Tucked({ item, tucked, actions }: ItemProps): ReactNode {
  return (
    <span className={styles.tucked} onClick={() => actions.showMore(item)}>
      + {tucked} more beside it
    </span>
  );
}

export function RowCount({ node, suffix }: { node: NodeView; suffix?: string }): ReactNode {
  const { rows, rowsWrong } = node;
  if (!rows) return null;
  return (
    <span className={classNames(styles.rows, rowsWrong && styles.wrong)} title={explainRows(rows)}>
      {rowsWrong && <Icon name="alert" size={11} />}
      {describeRows(rows)}
      {rows.runs > 1 && suffix}
    </span>
  );
}

export function Fields(props: ItemProps & { fields: readonly FieldView[] }): ReactNode {
  const { item, fields, tabStop, spotlight, actions, tooltip } = props;
  const differs = fieldDiffers(item);
  return fields.map((field, index) => (
    <FieldBadge
      key={index}
      className={classNames(
        styles.field,
        differs(field) && styles.differingField,
        spotlight.ids.has(field.id) && styles.ringed,
      )}
      name={field.name}
      nullable={field.nullable}
      claimBroken={field.claimBroken}
      data-field
      tabIndex={tabStop ? 0 : -1}
      onPointerEnter={(event) => tooltip.show(field, event.currentTarget)}
      onPointerLeave={tooltip.hide}
      onFocus={(event) => {
        if (event.target.matches(':focus-visible')) actions.select(item, field);
      }}
      onClick={alone(() => actions.select(item, field))}
    />
  ));
}

/** Counts the fields that are not `shown`, and opens them. */
export function OtherFields(props: ItemProps & { shown: number }): ReactNode {
  const { item, opened, shown, tabStop, actions } = props;
  const count = item.node.fields.length - shown;
  if (!opened && count === 0) return null;
  const label = opened ? 'Show fewer fields' : `Show ${counted(count, 'more field')}`;
  return (
    <button
      type="button"
      className={styles.others}
      aria-label={label}
      title={label}
      tabIndex={tabStop ? 0 : -1}
      onClick={alone(() => actions.toggleFields(item))}
    >
      {opened ? 'fewer' : `+${count}`}
    </button>
  );
}

export function TurnNote({ turn: { field, to } }: { turn: Turn }): ReactNode {
  return (
    <span className={styles.turn} data-turn={to}>
      <code>{field.name}</code> {TURN_LABELS[to]}
    </span>
  );
}
