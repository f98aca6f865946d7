'use client';

import { type ComponentType, startTransition, StrictMode, useState } from 'react';
import { hydrateRoot } from 'react-dom/client';
import { DATA_ID, SCREEN_ID } from '@/lib/shared/pages/page-data';

/** Makes React leave the element's children alone. A new object would make it empty them. */
const FILLED_BY_SERVER = { __html: '' };

let isStarted = false;

/**
 * The slot that the server fills with `Content` and its props. It is hydrated as a root of its own,
 * because the server renders it apart from Next's tree, and ids from `useId` must come out the same.
 */
export function Screen<Props extends object>({ of: Content }: { of: ComponentType<Props> }) {
  const [failure, setFailure] = useState<{ error: unknown }>();
  if (failure) throw failure.error;

  function start(slot: HTMLElement | null): void {
    if (!slot || isStarted) return;
    isStarted = true;
    const props = JSON.parse(document.getElementById(DATA_ID)?.textContent ?? '') as Props;
    const content = (
      <StrictMode>
        <Content {...props} />
      </StrictMode>
    );
    // As a transition, hydrating is not all one task.
    startTransition(() => {
      hydrateRoot(slot, content, { onUncaughtError: (error) => setFailure({ error }) });
    });
  }

  return (
    <div
      id={SCREEN_ID}
      ref={start}
      suppressHydrationWarning
      // eslint-disable-next-line react/no-danger -- It is always empty.
      dangerouslySetInnerHTML={FILLED_BY_SERVER}
    />
  );
}
