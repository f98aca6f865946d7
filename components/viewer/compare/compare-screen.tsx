import { GitCompare } from 'lucide-react';
import { useCallback, useState } from 'react';
import { parseFragment } from '@/lib/shared/paste/fragment';
import { parseComparePath } from '@/lib/shared/paste/paste-id';
import { replaceAddress, useHash } from '../../browser/use-hash';
import { Button, buttonClass } from '../../ui/button';
import { Notice } from '../../ui/notice';
import { signInAddress } from '../../ui/sign-in-address';
import { TextLink } from '../../ui/text';
import { TopBar } from '../../ui/top-bar';
import { FieldForm } from '../controls/field-form';
import { useWork } from '../use-work';
import { Changes } from './changes';
import { keysFragment, keysIn } from './keys';
import { type Obstacle, openSide } from './open-side';

function addKey(typed: string): void {
  const key = parseFragment(typed.trim().split('#').at(-1) ?? '').key ?? typed.trim();
  replaceAddress(location.pathname + keysFragment([...keysIn(location.hash), key]));
}

/** Each password is an object, so that typing the same one again is a new attempt. */
type Typed = { password: string } | null;

function useSide(id: string, typed: Typed) {
  const hash = useHash();
  const open = useCallback(
    () => openSide(id, { password: typed?.password ?? null, keys: keysIn(hash) }),
    [id, typed, hash],
  );
  return { id, ...useWork(open) };
}

interface AskProps extends Obstacle {
  id: string;
  onPassword(password: string): void;
  onRetry(): void;
}

function Ask({ id, needs, detail, onPassword, onRetry }: AskProps) {
  return (
    <>
      <p role="alert" className="text-base text-balance text-muted">
        <TextLink href={`/${id}?pinned`}>{id}</TextLink>: {detail}
      </p>
      {needs === 'password' && (
        <FieldForm label="Password" type="password" action="Open" onSubmit={onPassword} />
      )}
      {needs === 'key' && (
        <FieldForm label="Whole link, or key" action="Use key" onSubmit={addKey} />
      )}
      {needs === 'sign-in' && (
        <a
          href={signInAddress(location.pathname, location.hash)}
          className={buttonClass('primary')}
        >
          Sign in
        </a>
      )}
      {needs === 'retry' && (
        <Button variant="primary" onClick={onRetry}>
          Try again
        </Button>
      )}
    </>
  );
}

/** Opens both pastes as the visitor could open each, and then shows their changes. */
export function CompareScreen({ siteName }: { siteName: string }) {
  const [[beforeId = '', afterId = '']] = useState(() => parseComparePath(location.pathname) ?? []);
  const [passwords, setPasswords] = useState<[Typed, Typed]>([null, null]);
  const before = useSide(beforeId, passwords[0]);
  const after = useSide(afterId, passwords[1]);
  const [first, second] = [before.value, after.value];
  if (first && second && 'files' in first && 'files' in second)
    return <Changes siteName={siteName} sides={[first, second]} />;

  const blocked = first && 'needs' in first ? before : after;
  const obstacle =
    first && second && blocked.value && 'needs' in blocked.value ? blocked.value : null;

  function retry(): void {
    for (const side of [before, after]) if (side.value && 'needs' in side.value) side.retry();
  }

  function takePassword(password: string): void {
    const typed = { password };
    // Versions share their password. A paste of another series is not sent it.
    const isShared = second && 'needs' in second && second.series === obstacle?.series;
    if (blocked === after) setPasswords([passwords[0], typed]);
    else setPasswords([typed, isShared ? typed : passwords[1]]);
  }

  return (
    <>
      <TopBar siteName={siteName} />
      <Notice icon={<GitCompare />} title="Changes">
        {obstacle ? (
          <Ask {...obstacle} id={blocked.id} onPassword={takePassword} onRetry={retry} />
        ) : (
          <p role="status" className="text-muted">
            Loading…
          </p>
        )}
      </Notice>
    </>
  );
}
