import type { ReactNode } from 'react';
import { Button } from '../../ui/button';

/** Never fetched again by itself, nor kept: each look that is recorded is one that was taken. */
export const LOOK_ONCE = {
  staleTime: Infinity,
  gcTime: 0,
  refetchOnWindowFocus: false,
  refetchOnReconnect: false,
};

/** Stands in for what is shown only when the moderator asks. */
export function Offer(props: { action: string; onAccept(): void; children: ReactNode }) {
  return (
    <div className="grid justify-items-center gap-3 rounded-xl border border-dashed border-line px-5 py-8 text-center">
      <p className="text-balance text-muted">{props.children}</p>
      <Button aria-keyshortcuts="v" onClick={props.onAccept}>
        {props.action}
      </Button>
    </div>
  );
}
