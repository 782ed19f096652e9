import { memo, useState, type CSSProperties, type ReactNode, type Ref } from 'react';
import { counted } from '../../engine/base/wording.ts';
import { isOnPath } from './fields.ts';
import {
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
import { lineHeight, type Outline, type PlacedLine, type Room } from './outlineLayout.ts';
import styles from './PlanOutline.module.css';
import { itemAttributes, treeWidget, type ItemProps, type TreeProps } from './treeWidget.ts';
import { CHANGE_SIGNS, describeUnknowns } from './wording.ts';

interface PlanOutlineProps extends TreeProps {
  /** Of the element that scrolls. */
  readonly ref: Ref<HTMLDivElement>;
  /** Both are absent until that element has been measured. */
  readonly outline: Outline | undefined;
  readonly room: Room | undefined;
}

/** A plan with one line for each operator. */
export function PlanOutline({ ref, outline, room, ...props }: PlanOutlineProps): ReactNode {
  return (
    <div ref={ref} className={styles.scroller}>
      {outline && room && <Lines {...props} outline={outline} room={room} />}
    </div>
  );
}

function Lines({
  outline,
  room,
  ...props
}: TreeProps & { outline: Outline; room: Room }): ReactNode {
  const { lines, skips, guides, height } = outline;
  const { exploration, side } = props;
  const { attributes, propsOf } = treeWidget(
    props,
    lines.map(({ item }) => item),
  );
  const sizes = { height, '--row': `${room.rowHeight}px`, '--line': `${lineHeight(room)}px` };
  const isLit = ({ item }: (typeof guides)[number]): boolean =>
    isOnPath(item.node, exploration.spotlights[side]);
  return (
    <div {...attributes} className={styles.outline} style={sizes as CSSProperties}>
      {lines.map((line) => (
        <OutlineRow key={line.item.key} {...propsOf(line.item)} line={line} />
      ))}
      {/* For the pointer. The arrow keys walk into what is passed over. */}
      {skips.map(({ items, top }) => (
        <div
          key={top}
          className={styles.skip}
          style={{ top }}
          aria-hidden
          onClick={() => exploration.actions[side].showSkipped(items)}
        >
          ⋯ {counted(items.length, 'untouched line')}
        </div>
      ))}
      <svg className={styles.guides} aria-hidden>
        {guides.map((guide) => (
          <path
            key={guide.item.key}
            d={`M${guide.from.join()}V${guide.to[1]}H${guide.to[0]}`}
            data-lit={isLit(guide) || undefined}
          />
        ))}
      </svg>
    </div>
  );
}

/** What the value was before its latest change. */
function useFormer<T>(value: T): T {
  const [[former, latest], setValues] = useState([value, value]);
  if (latest !== value) setValues([latest, value]);
  return former;
}

const OutlineRow = memo(function OutlineRow(all: ItemProps & { line: PlacedLine }): ReactNode {
  const { line, ...props } = all;
  const { item, folded, tucked } = props;
  const { node } = item;
  const unknowns = describeUnknowns(node);
  const { top, height, indent } = line;
  const tops = { '--top': `${top}px`, '--former-top': `${useFormer(top)}px` };
  return (
    <div
      {...itemAttributes(props)}
      className={styles.row}
      style={{ ...tops, height, paddingLeft: indent }}
    >
      {node.change && <span className={styles.sign}>{CHANGE_SIGNS[node.change]}</span>}
      <div className={styles.line}>
        {item.children.length > 0 && <FoldToggle {...props} className={styles.toggle} />}
        <span className={styles.name}>
          {node.role && <span className={styles.role}>{node.role}</span>}
          <QueryTags {...props} />
          <Title item={item} />
        </span>
        {node.nullHandling && <NullHandlingTag label={node.nullHandling.label} />}
        <span
          className={styles.predicate}
          title={node.details.join('\n')}
          data-context={line.below.length > 0 || undefined}
        >
          {line.inline.map(({ text, differs }, index) => (
            <Differing key={index} when={differs}>
              {text}
            </Differing>
          ))}
        </span>
        {folded && <FoldCount {...props} />}
        {tucked > 0 && <Tucked {...props} />}
        <span className={styles.fields}>
          <Fields {...props} fields={line.fields} />
          <OtherFields {...props} shown={line.fields.length} />
        </span>
        {unknowns && <span className={styles.unknowns}>{unknowns}</span>}
        <span className={styles.figure}>
          {node.rows ? <RowCount node={node} /> : node.metrics?.at(0)}
        </span>
      </div>
      {line.below.map(({ text, differs }, index) => (
        <div key={index} className={styles.below}>
          <Differing when={differs}>{text}</Differing>
        </div>
      ))}
      {line.turns.map((turn) => (
        <div key={turn.field.id} className={styles.extra}>
          <TurnNote turn={turn} />
        </div>
      ))}
      {line.fieldRows.map((fields, index) => (
        <div key={index} className={styles.extra}>
          <Fields {...props} fields={fields} />
        </div>
      ))}
    </div>
  );
});
