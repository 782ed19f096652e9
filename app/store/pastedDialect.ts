/** Sets the dialect that a paste shows, and takes that back. */
import type { PastedEngine } from '../../engine/protocol.ts';
import { editOptions } from './edits.ts';
import { usePlayground } from './playground.ts';

export function followEngine(engine: PastedEngine | undefined): void {
  const before = usePlayground.getState().scenario.options.dialect;
  const isNews = engine && (engine.dialect !== before || engine.relative);
  if (isNews) editOptions({ dialect: engine.dialect });
  usePlayground.setState({ pastedDialect: isNews ? { engine, before } : undefined });
}

export function undoPastedDialect(): void {
  const { pastedDialect, scenario } = usePlayground.getState();
  if (pastedDialect && pastedDialect.engine.dialect === scenario.options.dialect) {
    editOptions({ dialect: pastedDialect.before });
  }
  dismissPastedDialect();
}

export function dismissPastedDialect(): void {
  usePlayground.setState({ pastedDialect: undefined });
}
