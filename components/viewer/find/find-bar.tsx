import { X } from 'lucide-react';
import type { KeyboardEvent } from 'react';
import { IconButton } from '../controls/icon-button';
import { useWork } from '../use-work';
import type { Find } from './use-find';

const INPUT_ID = 'find';

export function focusFindBar(): void {
  const input = document.querySelector<HTMLInputElement>(`#${INPUT_ID}`);
  input?.focus();
  input?.select();
}

const loadControls = () => import('./find-controls');

/** The field is there at once, so that no key is lost. The rest is fetched, as the worker is. */
export function FindBar({ find }: { find: Find }) {
  const { query, change, step, outcome } = find;
  const { value: controls, failure } = useWork(loadControls);

  function stepOnEnter({ key, shiftKey, nativeEvent }: KeyboardEvent): void {
    if (key === 'Enter' && !nativeEvent.isComposing) step(shiftKey ? -1 : 1);
  }

  const close = (
    <IconButton icon={X} label="Close find" onClick={() => change({ isOpen: false })} />
  );
  return (
    <div
      role="search"
      aria-busy={find.isBusy}
      className="flex shrink-0 flex-wrap items-center gap-1 border-b border-line bg-bar px-3 py-1.5 print:hidden"
    >
      <input
        id={INPUT_ID}
        aria-label="Find"
        aria-invalid={Boolean(outcome?.failure)}
        placeholder={find.among ? 'Find in all files' : 'Find in the whole paste'}
        autoCapitalize="off"
        autoComplete="off"
        spellCheck={false}
        enterKeyHint="search"
        value={query.text}
        onChange={(event) => change({ query: { ...query, text: event.target.value } })}
        onKeyDown={stepOnEnter}
        className="mr-1 h-8 w-32 flex-1 rounded-md border border-edge bg-page px-2 font-mono text-base -outline-offset-1 placeholder:font-sans placeholder:text-muted aria-invalid:outline-danger sm:max-w-sm sm:text-[13px] pointer-coarse:h-11 pointer-coarse:text-base"
      />
      {failure}
      {controls ? <controls.FindControls find={find} close={close} /> : close}
    </div>
  );
}
