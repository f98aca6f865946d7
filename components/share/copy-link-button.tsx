import { Check, Link, TriangleAlert } from 'lucide-react';
import { useEffect, useState } from 'react';
import { copyText } from '../browser/copy-text';
import { Button } from '../ui/button';
import { type Listed, nameOf } from './listed-paste';

const SHOWN_MS = 2000;

const STATES = {
  idle: { Icon: Link, said: '' },
  copied: { Icon: Check, said: 'Copied' },
  refused: { Icon: TriangleAlert, said: 'Not copied' },
};

/** Nothing, for an encrypted paste: the site does not have the key in its link. */
export function CopyLinkButton({ paste }: { paste: Listed }) {
  const [state, setState] = useState<keyof typeof STATES>('idle');
  useEffect(() => {
    if (state === 'idle') return;
    const timer = setTimeout(() => setState('idle'), SHOWN_MS);
    return () => clearTimeout(timer);
  }, [state]);

  if (paste.encrypted) return null;
  const { Icon, said } = STATES[state];
  const copy = () => copyText(paste.url ?? `${location.origin}/${paste.id}`);
  return (
    <Button
      variant="quiet"
      className="noscript:hidden"
      aria-label={`Copy the link to ${nameOf(paste)}`}
      title="Copy link"
      onClick={async () => setState((await copy()) ? 'copied' : 'refused')}
    >
      <span aria-live="polite" className="text-[13px] empty:sr-only">
        {said}
      </span>
      <Icon aria-hidden />
    </Button>
  );
}
