import { memo, type ReactNode } from 'react';
import type { FieldView, NodeView } from '../../engine/protocol.ts';
import { classNames } from '../ui/classNames.ts';
import { lineDiffers } from './difference.ts';
import { cardFields, turnsOnPath } from './fields.ts';
import styles from './NodeCard.module.css';
import {
  ChangeTag,
  Differing,
  Fields,
  FoldCount,
  FoldToggle,
  NullHandlingTag,
  OtherFields,
  QueryTags,
  RowCount,
  Title,
  Tucked,
  TurnNote,
} from './NodeParts.tsx';
import { itemAttributes, type ItemProps } from './treeWidget.ts';
import { cardLines, describeDrops } from './wording.ts';

/** How long the badges in a heading may be, in letters. */
const HEADING_ROOM = 26;
const BADGE_PADDING = 2;

interface ContentProps extends ItemProps {
  /** The card may grow wider in order to be shorter. */
  readonly wide: boolean;
}

interface NodeCardProps extends ContentProps {
  readonly left: number | undefined;
  readonly top: number | undefined;
}

export const NodeCard = memo(function NodeCard(props: NodeCardProps): ReactNode {
  const { left, top, ...content } = props;
  return (
    <div
      {...itemAttributes(content)}
      className={classNames(styles.card, (content.folded || content.tucked > 0) && styles.folded)}
      style={{ left, top }}
    >
      <CardContent {...content} />
    </div>
  );
});

/** Apart from the card, so that placing a card does not render its content again. */
const CardContent = memo(function CardContent(props: ContentProps): ReactNode {
  const { item, folded, opened, tucked, wide, spotlight } = props;
  const { node } = item;
  const mattering = cardFields(item, spotlight);
  const fields = node.fields.length > 0 && (
    <div className={styles.fields}>
      <Fields {...props} fields={opened ? node.fields : mattering} />
      <OtherFields {...props} shown={mattering.length} />
    </div>
  );
  const isOneLine = folded && !node.change;
  // Whatever is opened, so that the button keeps its place and the focus.
  const hasFieldsInHeading = (wide || isOneLine) && fitInHeading(node.fields);
  const differs = lineDiffers(item);
  return (
    <>
      {Boolean(node.tops?.length) && (
        <div className={styles.queries}>
          <QueryTags {...props} />
        </div>
      )}
      <div className={styles.heading}>
        <Title item={item} />
        {node.change && <ChangeTag change={node.change} />}
        {item.children.length > 0 && <FoldToggle {...props} className={styles.toggle} />}
        {folded && <FoldCount {...props} />}
        {hasFieldsInHeading && fields}
        <RowCount node={node} suffix=" in all" />
      </div>
      {!isOneLine &&
        cardLines(node).map((line, index) => (
          <div key={index} className={styles.detail}>
            <Differing when={node.details.includes(line) && differs(line)}>{line}</Differing>
          </div>
        ))}
      {!isOneLine && node.dropped && <Dropped dropped={node.dropped} />}
      {!isOneLine && !hasFieldsInHeading && fields}
      {turnsOnPath(node, spotlight).map((turn) => (
        <div key={turn.field.id}>
          <TurnNote turn={turn} />
        </div>
      ))}
      {node.nullHandling && <NullHandlingTag label={node.nullHandling.label} />}
      {Boolean(node.metrics?.length) && (
        <div className={styles.metrics}>{node.metrics!.join(' · ')}</div>
      )}
      {tucked > 0 && (
        <div>
          <Tucked {...props} />
        </div>
      )}
    </>
  );
});

function fitInHeading(fields: readonly FieldView[]): boolean {
  return fields.reduce((sum, { name }) => sum + name.length + BADGE_PADDING, 0) <= HEADING_ROOM;
}

function Dropped({ dropped }: { dropped: NonNullable<NodeView['dropped']> }): ReactNode {
  const [known, unknown] = describeDrops(dropped);
  return (
    <div className={styles.dropped}>
      {known}, <span data-any={dropped.asUnknown > 0}>{unknown}</span>
    </div>
  );
}
