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

/** `name` is what a screen reader hears. */
export function CopyButton({ name, link }: { name: string; link(): string }) {
  const [state, setState] = useState<keyof typeof STATES>('idle');
  useEffect(() => {
    if (state === 'idle') return;
    const timer = setTimeout(() => setState('idle'), SHOWN_MS);
    return () => clearTimeout(timer);
  }, [state]);

  const { Icon, said } = STATES[state];
  return (
    <Button
      variant="quiet"
      className="noscript:hidden"
      aria-label={name}
      title="Copy link"
      onClick={async () => setState((await copyText(link())) ? 'copied' : 'refused')}
    >
      <span aria-live="polite" className="text-[13px] empty:sr-only">
        {said}
      </span>
      <Icon aria-hidden />
    </Button>
  );
}

/** Nothing, for an encrypted paste: the site does not have the key in its link. */
export function CopyLinkButton({ paste }: { paste: Listed }) {
  if (paste.encrypted) return null;
  const link = () => paste.url ?? `${location.origin}/${paste.id}`;
  return <CopyButton name={`Copy the link to ${nameOf(paste)}`} link={link} />;
}
