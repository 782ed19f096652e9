import { useMemo, type ReactNode } from 'react';
import { QueryFrame, QueryInputs } from '../editor/QueryPanel.tsx';
import type { Mark } from '../editor/surface.ts';
import { TextEditor } from '../editor/TextEditor.tsx';
import { isUnrun } from '../results/unrun.ts';
import { isBlank } from '../store/playground.ts';
import { editOtherQuery } from '../store/search.ts';
import { endOtherJump, useOtherEditor } from '../store/otherEditor.ts';
import { useOtherQuery, type PairAnswer } from './useComparison.ts';

function marksOf({ report }: PairAnswer): Mark[] {
  const problem =
    report.verdict === 'error' ? report.problem : { ...report.right, source: 'right' };
  const { source, span, message } = problem;
  const severity = report.verdict !== 'error' && isUnrun(report.right) ? 'note' : 'error';
  return source === 'right' && span && message ? [{ span, message, severity }] : [];
}

export function OtherQueryPanel({ answer }: { answer: PairAnswer | undefined }): ReactNode {
  const text = useOtherQuery();
  const { highlight, jump } = useOtherEditor();
  const current = answer?.pair.right === text && !isBlank(text) ? answer : undefined;
  const marks = useMemo(() => (current ? marksOf(current) : []), [current]);
  return (
    <QueryFrame title="Query B" query={text} onFormatted={editOtherQuery}>
      <TextEditor
        name="other"
        label="Query B"
        placeholder="Write a query that should mean the same"
        text={text}
        onChange={editOtherQuery}
        marks={marks}
        highlight={current && highlight}
        jump={jump}
        onJumped={endOtherJump}
      />
      <QueryInputs />
    </QueryFrame>
  );
}
