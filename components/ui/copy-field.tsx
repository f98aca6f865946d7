'use client';

import { Check, Copy } from 'lucide-react';
import { useState } from 'react';
import { copyText } from '../browser/copy-text';
import { Button } from './button';

interface CopyFieldProps {
  /** What the value is, in lower case: "link", "delete token". */
  name: string;
  value: string;
  alreadyCopied?: boolean;
  onCopied?(): void;
}

const SAID = { idle: 'Copy', copied: 'Copied', refused: 'Select and copy' };

export function CopyField({ name, value, alreadyCopied = false, onCopied }: CopyFieldProps) {
  const [state, setState] = useState<keyof typeof SAID>(alreadyCopied ? 'copied' : 'idle');

  async function copy(): Promise<void> {
    const isCopied = await copyText(value);
    setState(isCopied ? 'copied' : 'refused');
    if (isCopied) onCopied?.();
  }

  return (
    <div className="flex w-full min-w-0 gap-2">
      <input
        readOnly
        aria-label={name}
        value={value}
        onCopy={onCopied}
        onFocus={(event) => event.currentTarget.select()}
        className="h-8 min-w-0 flex-1 rounded-md border border-line bg-page px-2 font-mono text-[13px] pointer-coarse:h-11 pointer-coarse:text-base"
      />
      <Button className="noscript:hidden" onClick={copy}>
        {state === 'copied' ? <Check aria-hidden className="text-accent" /> : <Copy aria-hidden />}
        <span aria-live="polite">
          {SAID[state]}
          <span className="sr-only"> {name}</span>
        </span>
      </Button>
    </div>
  );
}
