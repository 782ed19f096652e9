import { Toolbar } from 'radix-ui';
import type { ReactNode, Ref } from 'react';
import type { PlanForm, PlanView } from '../../engine/protocol.ts';
import { selectPlanForm } from '../store/edits.ts';
import { Button } from '../ui/Button.tsx';
import { FieldBadge } from '../ui/FieldBadge.tsx';
import { Icon } from '../ui/Icon.tsx';
import { hasFalseClaim } from './focus.ts';
import { Legend, NullabilityKey } from './Legend.tsx';
import styles from './PlanToolbar.module.css';
import type { Exploration } from './useExploration.ts';
import type { TooltipControls } from './useFieldTooltip.tsx';
import { describeNullability } from './wording.ts';

const FORMS: readonly (readonly [PlanForm, string])[] = [
  ['cards', 'Cards'],
  ['outline', 'Outline'],
  ['text', 'Text'],
];

const CHANGE_LABELS = ['Result before', 'Result after'];

/** With more letters of columns than this, the result needs the key's room. */
const SHORT_RESULT = 30;

interface ResultProps {
  readonly exploration: Exploration;
  readonly tooltip: TooltipControls;
}

interface PlanToolbarProps extends ResultProps {
  readonly form: PlanForm;
  readonly resultLabels: readonly string[] | undefined;
  /** Absent where the plans have the whole window already. */
  readonly onEnlarge: (() => void) | undefined;
  readonly enlargeRef: Ref<HTMLButtonElement>;
}

function signatureOf({ result }: PlanView): string {
  return result.map((field) => `${field.name} ${describeNullability(field)}`).join();
}

/** The result's columns, always in sight, and the controls that both plans share. */
export function PlanToolbar(props: PlanToolbarProps): ReactNode {
  const { form, onEnlarge, enlargeRef, resultLabels = CHANGE_LABELS, ...result } = props;
  const { plans, unrelated } = result.exploration.scene;
  const isShared = !unrelated && new Set(plans.map(signatureOf)).size === 1;
  const names = (isShared ? plans.slice(-1) : plans).flatMap((plan) =>
    plan.result.map(({ name }) => name),
  );
  return (
    <div className={styles.toolbar}>
      <div className={styles.tools}>
        {names.length > 0 && names.join('  ').length <= SHORT_RESULT && (
          <NullabilityKey hasFalseClaim={hasFalseClaim(plans.map(({ root }) => root))} />
        )}
        <Legend />
        <div className={styles.forms} role="group" aria-label="Show plans as">
          {FORMS.map(([each, label]) => (
            <Button
              key={each}
              variant="quiet"
              size="small"
              aria-pressed={each === form}
              onClick={() => selectPlanForm(each)}
            >
              {label}
            </Button>
          ))}
        </div>
        {onEnlarge && (
          <Button
            ref={enlargeRef}
            variant="quiet"
            size="small"
            aria-label="Use the whole window"
            title="Use the whole window"
            onClick={onEnlarge}
          >
            <Icon name="enlarge" size={12} />
          </Button>
        )}
      </div>
      {isShared ? (
        <Result {...result} side={plans.length - 1} label="Result" />
      ) : (
        resultLabels.map((label, side) => <Result key={label} {...result} {...{ side, label }} />)
      )}
    </div>
  );
}

function Result(props: ResultProps & { side: number; label: string }): ReactNode {
  const { exploration, tooltip, side, label } = props;
  const { scene, selection } = exploration;
  const { result } = scene.plans[side];
  const actions = exploration.actions[side];
  if (result.length === 0) return null;
  return (
    <Toolbar.Root className={styles.result} aria-label={`${label} columns`}>
      <span className={styles.label}>{label}</span>
      {result.map((field, index) => {
        const isChosen = selection?.side === side && selection.field?.id === field.id;
        return (
          <Toolbar.Button
            key={index}
            className={styles.column}
            aria-label={`${field.name} ${describeNullability(field)}`}
            aria-pressed={isChosen}
            onClick={() => (isChosen ? actions.deselect() : actions.trace(field))}
            onPointerEnter={(event) => tooltip.show(field, event.currentTarget)}
            onPointerLeave={tooltip.hide}
            onPointerDown={tooltip.hide}
          >
            <FieldBadge
              name={field.name}
              nullable={field.nullable}
              claimBroken={field.claimBroken}
            />
          </Toolbar.Button>
        );
      })}
    </Toolbar.Root>
  );
}
