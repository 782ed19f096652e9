import { useEffect, useRef, useState, type KeyboardEvent, type ReactNode } from 'react';
import type { HeldBack, StepReport } from '../../engine/protocol.ts';
import { Button } from '../ui/Button.tsx';
import { classNames } from '../ui/classNames.ts';
import { Icon } from '../ui/Icon.tsx';
import { Switch } from '../ui/Switch.tsx';
import { neighbourOf, packChips, shownSteps, stepOnShow, type StepChoice } from './chips.ts';
import { HeldBackRules } from './HeldBackRules.tsx';
import styles from './StepBar.module.css';
import { StepList } from './StepList.tsx';

/** With more steps than this, housekeeping starts hidden and a searchable list is offered. */
const FEW_STEPS = 4;
/** The strip's padding and a gap, beside a chip at its edge. */
const CHIP_MARGIN = 16;

interface StepBarProps {
  readonly steps: readonly StepReport[];
  readonly culprit: number | null;
  readonly heldBack: readonly HeldBack[];
  readonly selected: StepChoice;
  readonly onSelect: (step: StepChoice) => void;
  /** More controls, set at the right. */
  readonly children?: ReactNode;
}

export function StepBar(props: StepBarProps): ReactNode {
  const { steps, culprit, heldBack, selected, onSelect, children } = props;
  const strip = useRef<HTMLDivElement>(null);
  const [hideChoice, setHideChoice] = useState<boolean>();
  const many = steps.length > FEW_STEPS;
  const hideHousekeeping = hideChoice ?? many;
  const hasHousekeeping = steps.some((step) => step.housekeeping);
  const shown = shownSteps(steps, hideHousekeeping, [culprit, selected]);
  const previous = neighbourOf(selected, shown, -1);
  const next = neighbourOf(selected, shown, 1);

  useEffect(() => {
    const chips = strip.current;
    const current = chips?.querySelector<HTMLElement>('[aria-current]');
    if (!chips || !current) return undefined;
    if (chips.contains(document.activeElement)) current.focus({ preventScroll: true });
    const observer = new ResizeObserver(() => scrollToMiddle(chips, current));
    observer.observe(chips);
    return () => observer.disconnect();
  }, [selected, hideHousekeeping, steps.length]);

  function go(choice: StepChoice | undefined): void {
    if (choice !== undefined) onSelect(choice);
  }

  function handleKey(event: KeyboardEvent): void {
    if (event.altKey || event.metaKey) return;
    if (event.key === 'ArrowLeft') go(previous);
    else if (event.key === 'ArrowRight') go(next);
    else if (event.key === 'Home') go('all');
    else if (event.key === 'End') go(shown.at(-1));
    else return;
    event.preventDefault();
  }

  return (
    <nav className={styles.bar} aria-label="Optimizer steps">
      <div className={styles.steps}>
        <Arrow icon="left" label="Previous step" target={previous} onGo={go} />
        <Arrow icon="right" label="Next step" target={next} onGo={go} />
        <div
          ref={strip}
          className={styles.strip}
          role="toolbar"
          aria-label="Steps"
          onKeyDown={handleKey}
          onWheel={(event) => event.currentTarget.scrollBy(event.deltaY, 0)}
        >
          <Chip current={selected === 'all'} onClick={() => onSelect('all')}>
            All steps
          </Chip>
          {packChips(steps, shown, culprit).map((run) => (
            <StepChip key={run[0]} {...{ run, steps, culprit, selected, onSelect }} />
          ))}
          {steps.length === 0 && <span className={styles.none}>No rule changed this plan.</span>}
        </div>
      </div>
      <div className={styles.tools}>
        {children}
        {(many || hasHousekeeping) && (
          <StepList {...{ steps, culprit, selected, onSelect }} shownCount={shown.length}>
            {hasHousekeeping && (
              <Switch checked={!hideHousekeeping} onChange={(isOn) => setHideChoice(!isOn)}>
                Show housekeeping steps in the bar
              </Switch>
            )}
          </StepList>
        )}
        {heldBack.length > 0 && <HeldBackRules heldBack={heldBack} />}
      </div>
    </nav>
  );
}

/** Not `scrollIntoView`, which would also scroll a narrow page away from the editor. */
function scrollToMiddle(strip: HTMLElement, chip: HTMLElement): void {
  // A sticky chip reports where it is stuck, not where it belongs.
  strip.dataset.crowded = 'true';
  const guilty = strip.querySelector<HTMLElement>('[data-guilty]:not([aria-current])');
  const taken = guilty ? guilty.offsetWidth + CHIP_MARGIN : 0;
  const isCrowded = taken + chip.offsetWidth + CHIP_MARGIN > strip.clientWidth;
  // The middle is that of the room which the guilty chip leaves.
  const shift = guilty && !isCrowded ? Math.sign(guilty.offsetLeft - chip.offsetLeft) * taken : 0;
  strip.scrollLeft = chip.offsetLeft + (chip.offsetWidth - strip.clientWidth + shift) / 2;
  strip.dataset.crowded = String(isCrowded);
}

interface ArrowProps {
  readonly icon: 'left' | 'right';
  readonly label: string;
  readonly target: StepChoice | undefined;
  readonly onGo: (target: StepChoice | undefined) => void;
}

/** Never truly disabled, so that it keeps the focus on reaching the end. */
function Arrow({ icon, label, target, onGo }: ArrowProps): ReactNode {
  return (
    <Button
      size="small"
      className={styles.arrow}
      data-repeats
      aria-label={label}
      aria-disabled={target === undefined}
      onClick={() => onGo(target)}
    >
      <Icon name={icon} size={12} />
    </Button>
  );
}

type StepChipProps = Omit<StepBarProps, 'heldBack'> & { readonly run: readonly number[] };

function StepChip({ run, steps, culprit, selected, onSelect }: StepChipProps): ReactNode {
  const index = stepOnShow(run, selected);
  const { title, housekeeping } = steps[index];
  const current = index === selected;
  const guilty = index === culprit;
  const place = current ? `(${run.indexOf(index) + 1} of ${run.length})` : `×${run.length}`;
  return (
    <Chip
      current={current}
      guilty={guilty}
      className={classNames(guilty && styles.guilty, housekeeping && styles.housekeeping)}
      onClick={() => onSelect(index)}
    >
      {guilty && <Icon name="notEqual" size={12} />}
      <span className={styles.number}>{index + 1}</span> {title}
      {run.length > 1 && <span className={styles.number}> {place}</span>}
      {guilty && <span className="visually-hidden"> (first to change the result)</span>}
    </Chip>
  );
}

interface ChipProps {
  readonly current: boolean;
  readonly guilty?: boolean;
  readonly className?: string;
  readonly onClick: () => void;
  readonly children: ReactNode;
}

function Chip({ current, guilty, className, onClick, children }: ChipProps): ReactNode {
  return (
    <button
      type="button"
      className={classNames(styles.chip, className)}
      aria-current={current ? 'step' : undefined}
      data-guilty={guilty || undefined}
      tabIndex={current ? 0 : -1}
      data-repeats
      onClick={onClick}
    >
      {children}
    </button>
  );
}
