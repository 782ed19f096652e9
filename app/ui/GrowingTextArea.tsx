import {
  useImperativeHandle,
  useLayoutEffect,
  useRef,
  type ComponentProps,
  type ReactNode,
} from 'react';

/** A text area for `field-sizing: content`. Where the browser lacks that, it sets its own height. */
export function GrowingTextArea({
  ref,
  ...props
}: Omit<ComponentProps<'textarea'>, 'onInput'>): ReactNode {
  const area = useRef<HTMLTextAreaElement>(null);
  useImperativeHandle(ref, () => area.current!, []);
  useLayoutEffect(() => fitHeight(area.current!), [props.value]);
  return <textarea {...props} ref={area} onInput={(event) => fitHeight(event.currentTarget)} />;
}

function fitHeight(area: HTMLTextAreaElement): void {
  if (CSS.supports('field-sizing', 'content')) return;
  area.style.height = '';
  // In a dialog that is not open yet, there is nothing to measure.
  if (area.scrollHeight <= area.clientHeight) return;
  const borders = area.offsetHeight - area.clientHeight;
  area.style.height = `${area.scrollHeight + borders}px`;
}
