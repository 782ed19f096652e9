import { useEffect, useRef, useState, type ReactNode } from 'react';
import { DialectChoice } from '../dialects/DialectChoice.tsx';
import { CurtainButton } from '../layout/Curtain.tsx';
import { useIsHidden } from '../store/curtain.ts';
import { defer } from '../store/deferred.ts';
import { editText } from '../store/edits.ts';
import { engine } from '../store/engine.ts';
import { isBlank, useDialect, usePlayground } from '../store/playground.ts';
import { Button } from '../ui/Button.tsx';
import { messageOf } from '../ui/messageOf.ts';
import { Notice } from '../ui/Notice.tsx';
import { Pane } from '../ui/Pane.tsx';
import { PanelHeader } from '../ui/PanelHeader.tsx';
import styles from './QueryPanel.module.css';
import { SqlEditor } from './SqlEditor.tsx';

const useWarningList = defer(() => import('../warnings/WarningList.tsx'));
const usePortableButton = defer(() => import('../dialects/PortableButton.tsx'));
const useInputFields = defer(() => import('../inputs/InputFields.tsx'));

export function QueryInputs(): ReactNode {
  const InputFields = useInputFields().module?.InputFields;
  return InputFields && <InputFields />;
}

interface QueryPanelProps {
  readonly title?: string;
  /** False where the fields of parameters and the clock stand under a second query. */
  readonly hasInputs?: boolean;
}

export function QueryPanel({ title = 'Query', hasInputs = true }: QueryPanelProps): ReactNode {
  const WarningList = useWarningList().module?.WarningList;
  const PortableButton = usePortableButton().module?.PortableButton;
  const query = usePlayground((state) => state.scenario.query);
  const isHidden = useIsHidden();
  return (
    <QueryFrame
      title={title}
      query={query}
      actions={
        <>
          {WarningList && !isHidden && <WarningList />}
          <CurtainButton />
        </>
      }
      onFormatted={(formatted) => editText({ query: formatted })}
    >
      <SqlEditor source="query" label={title} />
      {hasInputs && <QueryInputs />}
      <div className={styles.footer}>
        <DialectChoice />
        {PortableButton && <PortableButton />}
      </div>
    </QueryFrame>
  );
}

interface QueryFrameProps {
  readonly title: string;
  readonly query: string;
  readonly onFormatted: (query: string) => void;
  /** Shown before the Format button. */
  readonly actions?: ReactNode;
  /** The editor. */
  readonly children: ReactNode;
}

/** A query's editor under its title and Format button. */
export function QueryFrame(props: QueryFrameProps): ReactNode {
  const { title, query, onFormatted, actions, children } = props;
  const dialect = useDialect();
  const latest = useRef(query);
  useEffect(() => {
    latest.current = query;
  }, [query]);
  const [refusal, setRefusal] = useState<{ query: string; message: string }>();

  async function format(): Promise<void> {
    try {
      const formatted = await engine.formatQuery(query, dialect);
      if (latest.current === query) onFormatted(formatted);
    } catch (error) {
      setRefusal({ query, message: messageOf(error) });
    }
  }

  return (
    <Pane label={`${title} panel`}>
      <PanelHeader title={title}>
        {actions}
        <Button
          variant="quiet"
          size="small"
          disabled={isBlank(query)}
          onClick={() => void format()}
        >
          Format
        </Button>
      </PanelHeader>
      {refusal?.query === query && (
        <Notice tone="warning" onDismiss={() => setRefusal(undefined)}>
          {refusal.message}
        </Notice>
      )}
      {children}
    </Pane>
  );
}
