import { useRef, type ReactNode } from 'react';
import type { PlanView } from '../../engine/protocol.ts';
import { Button } from '../ui/Button.tsx';
import { Icon } from '../ui/Icon.tsx';
import { PanelHeader } from '../ui/PanelHeader.tsx';
import styles from './PlanPane.module.css';
import { PlanTree, type TreeSelection } from './PlanCards.tsx';
import type { Framing } from './useFraming.ts';

export type PlanForm = 'Tree' | 'Text';

const FORMS: readonly PlanForm[] = ['Tree', 'Text'];

interface PlanPaneProps {
  readonly title: string;
  readonly plan: PlanView;
  readonly form: PlanForm;
  readonly startOn: ReadonlySet<number>;
  readonly ringedField: number | undefined;
  readonly selection: TreeSelection | undefined;
  readonly onSelect: (selection: TreeSelection | undefined) => void;
  /** More controls for the header. */
  readonly tools: ReactNode;
  /** The note under the plan. */
  readonly children: ReactNode;
}

/** One plan, as a tree or as text, with its controls and a note. */
export function PlanPane(props: PlanPaneProps): ReactNode {
  const { title, plan, form, tools, children, ...treeProps } = props;
  const framing = useRef<Framing>(null);
  const quiet = { variant: 'quiet', size: 'small', disabled: form !== 'Tree' } as const;
  return (
    <section className={styles.pane} aria-label={title}>
      <PanelHeader title={title}>
        {tools}
        <Button
          {...quiet}
          aria-label="Zoom out"
          data-repeats
          onClick={() => framing.current?.zoomOut()}
        >
          <Icon name="minus" size={11} />
        </Button>
        <Button
          {...quiet}
          aria-label="Zoom in"
          data-repeats
          onClick={() => framing.current?.zoomIn()}
        >
          <Icon name="plus" size={11} />
        </Button>
        <Button {...quiet} onClick={() => framing.current?.fit()}>
          Fit
        </Button>
      </PanelHeader>
      {form === 'Tree' ? (
        // Folds, pan and zoom last for as long as the plan is the same.
        <PlanTree
          key={title + plan.text}
          ref={framing}
          label={title}
          root={plan.root}
          {...treeProps}
        />
      ) : (
        <pre className={styles.text} tabIndex={0}>
          {plan.text}
        </pre>
      )}
      <div className={styles.note} role="note" aria-live="polite" tabIndex={0}>
        {children}
      </div>
    </section>
  );
}

interface FormChoiceProps {
  readonly form: PlanForm;
  readonly onChange: (form: PlanForm) => void;
}

export function FormChoice({ form, onChange }: FormChoiceProps): ReactNode {
  return (
    <div className={styles.forms} role="group" aria-label="Show plans as">
      {FORMS.map((each) => (
        <Button
          key={each}
          variant="quiet"
          size="small"
          aria-pressed={each === form}
          onClick={() => onChange(each)}
        >
          {each}
        </Button>
      ))}
    </div>
  );
}
