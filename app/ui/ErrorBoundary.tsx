import { Component, type ReactNode } from 'react';
import { Button } from './Button.tsx';
import { messageOf } from './messageOf.ts';
import { Placeholder } from './Placeholder.tsx';

interface Props {
  /** Completes "... could not be shown." */
  readonly what: string;
  /** The children get another try when this changes. */
  readonly resetKey?: unknown;
  readonly children: ReactNode;
}

interface State {
  readonly message?: string;
  readonly resetKey?: unknown;
}

/** Keeps a fault in one part of the page from taking the rest, and the user's text, with it. */
export class ErrorBoundary extends Component<Props, State> {
  override state: State = {};

  static getDerivedStateFromError(error: unknown): State {
    return { message: messageOf(error) };
  }

  static getDerivedStateFromProps({ resetKey }: Props, state: State): State | null {
    return resetKey === state.resetKey ? null : { message: undefined, resetKey };
  }

  override render(): ReactNode {
    if (this.state.message === undefined) return this.props.children;
    return (
      <Placeholder role="alert" title={`${this.props.what} could not be shown.`}>
        <p>{this.state.message}</p>
        <Button onClick={() => location.reload()}>Reload the page</Button>
      </Placeholder>
    );
  }
}
