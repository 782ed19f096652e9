import { memo, type ReactNode } from 'react';
import type { FieldView, NodeView } from '../../engine/protocol.ts';
import { classNames } from '../ui/classNames.ts';

import { FieldBadge } from '../ui/FieldBadge.tsx';
import { Icon } from '../ui/Icon.tsx';
import styles from './NodeCard.module.css';
import { shownItems, type TreeItem } from './items.ts';
import {
  cardLines,
  CHANGE_LABELS,
  describeDrops,
  describeNode,
  describeRows,
  explainRows,
} from './wording.ts';

/** How long the badges in a heading may be, in letters. */
const HEADING_ROOM = 26;
const BADGE_PADDING = 2;

export interface NodeActions {
  readonly select: (item: TreeItem, field?: FieldView) => void;
  readonly toggle: (item: TreeItem) => void;
  /** Brings out some of the siblings that are tucked behind the item. */
  readonly showMore: (item: TreeItem) => void;
  /** The pointer came to a field's badge. */
  readonly hover: (field: FieldView, badge: HTMLElement) => void;
  readonly unhover: () => void;
}

interface ContentProps {
  readonly item: TreeItem;
  readonly folded: boolean;
  /** How many siblings are hidden behind this card. */
  readonly tucked: number;
  /** Tab stops at this card and its fields, and at no other card. */
  readonly tabStop: boolean;
  /** The card may grow wider in order to be shorter. */
  readonly wide: boolean;
  /** The id of the field to point out. */
  readonly ringedField: number | undefined;
  readonly actions: NodeActions;
}

interface NodeCardProps extends ContentProps {
  readonly left: number | undefined;
  readonly top: number | undefined;
  readonly selected: boolean;
}

export const NodeCard = memo(function NodeCard(props: NodeCardProps): ReactNode {
  const { left, top, selected, ...content } = props;
  const { item, folded, tabStop, actions } = content;
  const { node } = item;
  const siblings = item.parent?.children ?? [item];

  return (
    <div
      className={classNames(styles.card, (folded || content.tucked > 0) && styles.folded)}
      style={{ left, top }}
      data-key={item.key}
      data-change={node.change}
      role="treeitem"
      aria-label={describeNode(node)}
      aria-level={item.level}
      aria-posinset={siblings.indexOf(item) + 1}
      aria-setsize={siblings.length}
      aria-expanded={item.children.length > 0 ? !folded : undefined}
      aria-selected={selected}
      tabIndex={tabStop ? 0 : -1}
      onClick={() => actions.select(item)}
    >
      <CardContent {...content} />
    </div>
  );
});

/** Apart from the card, so that placing a card does not render its content again. */
const CardContent = memo(function CardContent(props: ContentProps): ReactNode {
  const { item, folded, tucked, wide, actions } = props;
  const { node } = item;
  const fields = node.fields.length > 0 && <Fields {...props} />;
  const hasFieldsInHeading = wide && fitInHeading(node.fields);
  return (
    <>
      <div className={styles.heading}>
        <span className={styles.title}>{node.title}</span>
        {node.change && <ChangeTag change={node.change} />}
        {item.children.length > 0 && (
          <FoldToggle item={item} folded={folded} onToggle={actions.toggle} />
        )}
        {hasFieldsInHeading && fields}
        <RowCount node={node} />
      </div>
      {cardLines(node).map((line, index) => (
        <div key={index} className={styles.detail}>
          {line}
        </div>
      ))}
      {node.dropped && <Dropped dropped={node.dropped} />}
      {!hasFieldsInHeading && fields}
      {node.nullHandling && <NullHandlingTag label={node.nullHandling.label} />}
      {Boolean(node.metrics?.length) && (
        <div className={styles.metrics}>{node.metrics!.join(' · ')}</div>
      )}
      {tucked > 0 && (
        <div className={styles.tucked} onClick={() => actions.showMore(item)}>
          + {tucked} more beside it
        </div>
      )}
    </>
  );
});

function fitInHeading(fields: readonly FieldView[]): boolean {
  return fields.reduce((sum, { name }) => sum + name.length + BADGE_PADDING, 0) <= HEADING_ROOM;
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

interface FoldToggleProps {
  readonly item: TreeItem;
  readonly folded: boolean;
  readonly onToggle: (item: TreeItem) => void;
}

/** For the pointer. The keyboard folds with the left and right arrows. */
function FoldToggle({ item, folded, onToggle }: FoldToggleProps): ReactNode {
  return (
    <span
      className={styles.toggle}
      title={folded ? 'Unfold' : 'Fold'}
      onClick={(event) => {
        event.stopPropagation();
        onToggle(item);
      }}
    >
      <Icon name={folded ? 'right' : 'down'} size={11} />
      {folded && `${shownItems(item).length - 1} folded`}
    </span>
  );
}

function RowCount({ node: { rows, rowsWrong } }: { node: NodeView }): ReactNode {
  if (!rows) return null;
  return (
    <span className={classNames(styles.rows, rowsWrong && styles.wrong)} title={explainRows(rows)}>
      {rowsWrong && <Icon name="alert" size={11} />}
      {describeRows(rows)}
      {rows.runs > 1 && ' in all'}
    </span>
  );
}

function Dropped({ dropped }: { dropped: NonNullable<NodeView['dropped']> }): ReactNode {
  const [known, unknown] = describeDrops(dropped);
  return (
    <div className={styles.dropped}>
      {known}, <span data-any={dropped.asUnknown > 0}>{unknown}</span>
    </div>
  );
}

function Fields({ item, tabStop, ringedField, actions }: ContentProps): ReactNode {
  return (
    <div className={styles.fields}>
      {item.node.fields.map((field, index) => (
        <FieldBadge
          key={index}
          className={classNames(styles.field, field.id === ringedField && styles.ringed)}
          name={field.name}
          nullable={field.nullable}
          claimBroken={field.claimBroken}
          data-field
          tabIndex={tabStop ? 0 : -1}
          onPointerEnter={(event) => actions.hover(field, event.currentTarget)}
          onPointerLeave={actions.unhover}
          onFocus={(event) => {
            if (event.target.matches(':focus-visible')) actions.select(item, field);
          }}
          onClick={(event) => {
            event.stopPropagation();
            actions.select(item, field);
          }}
        />
      ))}
    </div>
  );
}
