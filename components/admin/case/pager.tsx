import type { FormEvent } from 'react';
import { Button } from '../../ui/button';

interface PagerProps {
  part: number;
  parts: number;
  turnTo(part: number): void;
}

export function Pager({ part, parts, turnTo }: PagerProps) {
  /** Never `disabled`, which would drop the focus at either end. */
  function turner(label: string, to: number, key?: string) {
    const leadsNowhere = to < 1 || to > parts || to === part;
    return (
      <Button
        aria-keyshortcuts={key}
        title={key && `Shortcut: ${key}`}
        aria-disabled={leadsNowhere}
        className="aria-disabled:cursor-default aria-disabled:opacity-50"
        onClick={() => leadsNowhere || turnTo(to)}
      >
        {label}
      </Button>
    );
  }

  function jump(event: FormEvent<HTMLFormElement>): void {
    event.preventDefault();
    turnTo(Number(new FormData(event.currentTarget).get('part')));
    event.currentTarget.reset();
  }

  return (
    <div role="group" aria-label="Parts" className="flex flex-wrap items-center gap-2">
      {turner('Previous', part - 1, 'p')}
      {turner('Next', part + 1, 'n')}
      {turner('Last', parts)}
      <form onSubmit={jump} className="ml-auto">
        <label className="flex items-center gap-2 text-muted">
          Go to part
          <input
            required
            name="part"
            type="number"
            min={1}
            max={parts}
            enterKeyHint="go"
            className="h-8 w-20 rounded-md border border-edge bg-page px-2 text-ink max-sm:text-base"
          />
        </label>
      </form>
    </div>
  );
}
