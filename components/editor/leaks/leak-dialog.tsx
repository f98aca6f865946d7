import { MAX_CREDENTIALS } from '@/lib/shared/limits';
import type { OpenRequest } from '@/lib/shared/api/requests';
import { typedViews } from '@/lib/shared/paste/typed-views';
import { Button } from '../../ui/button';
import { Dialog } from '../../ui/dialog';
import { shownName } from '../../ui/file-name';
import type { Options } from '../options';
import { saveWords } from '../save/save-words';
import type { Leak, Leaks, Redacted } from './check-for-leaks';

interface Shelter {
  label: string;
  about: string;
  changes: Partial<Options>;
}

/** The narrowest audience that this author can give it. */
function shelterFor({ burn, maxViews, visibility }: Options, isSignedIn: boolean): Shelter | null {
  if (isSignedIn) {
    return {
      label: 'Save as private',
      about: 'Only you can read it.',
      changes: { visibility: 'private' },
    };
  }
  if (burn && typedViews(maxViews) === 1 && visibility === 'unlisted') return null;
  return {
    label: 'Save for one read',
    about: 'It is unlisted, and deleted once it has been read. Private pastes need an account.',
    changes: { visibility: 'unlisted', burn: true, maxViews: '' },
  };
}

function WayOut(props: { label: string; about: string; isBest?: boolean; onClick(): void }) {
  return (
    <li className="grid items-center gap-x-3 gap-y-1 min-[22.5rem]:grid-cols-[9rem_1fr]">
      <Button variant={props.isBest ? 'primary' : 'outline'} onClick={props.onClick}>
        {props.label}
      </Button>
      <span className="text-[13px] text-muted">{props.about}</span>
    </li>
  );
}

export function Place({ line, file }: Pick<Leak, 'line' | 'file'>) {
  return (
    <>
      Line {line}
      {file !== undefined && (
        <>
          {' '}
          of <bdi>{shownName(file)}</bdi>
        </>
      )}
    </>
  );
}

export interface LeakDialogProps {
  leaks: Leaks;
  options: Options;
  /** A new version cannot be given a narrower audience. */
  isEdit: boolean;
  /** Nor can what is sent through a request link. */
  request?: OpenRequest;
  isSignedIn: boolean;
  onShow(leak: Leak): void;
  onRedact(redacted: Redacted): void;
  onSave(changes: Partial<Options>): void;
  onClose(): void;
}

export function LeakDialog(props: LeakDialogProps) {
  const { leaks, options, isEdit, request, isSignedIn, ...on } = props;
  const words = saveWords(props);
  const { found, redacted } = leaks;
  const shelter = isEdit || request ? null : shelterFor(options, isSignedIn);
  const [isOne, isFull] = [found.length === 1, found.length >= MAX_CREDENTIALS];
  const count = isOne ? 'a credential' : `${found.length}${isFull ? ' or more' : ''} credentials`;
  const isCertain = found.some(({ likely }) => !likely);
  const risk = isCertain
    ? `${request?.owner ?? 'Whoever reads the paste'} could use ${isOne ? 'it' : 'them'}.`
    : `${isOne ? 'This value looks like a secret' : 'These values look like secrets'}, but may be harmless.`;

  return (
    <Dialog title={`This ${isCertain ? 'seems to' : 'may'} contain ${count}`} onClose={on.onClose}>
      <p className="text-muted">
        Nothing is {words.done} yet. {risk}
      </p>
      <ul
        aria-label="Credentials"
        tabIndex={found.every(({ range }) => range) ? undefined : 0}
        className="my-4 max-h-44 divide-y divide-line overflow-y-auto rounded-lg border border-line bg-bar"
      >
        {found.map((leak, at) => (
          <li key={at} className="px-3 py-2">
            {leak.range ? (
              <button
                type="button"
                className="cursor-pointer text-left font-medium text-accent underline underline-offset-2 hover:no-underline"
                onClick={() => on.onShow(leak)}
              >
                <Place {...leak} />
              </button>
            ) : (
              <span className="font-medium">
                <Place {...leak} />
              </span>
            )}
            : {leak.kind}
            {leak.likely && isCertain && <span className="text-muted"> (possibly)</span>}
            <code className="block truncate font-mono text-xs text-muted">{leak.excerpt}</code>
          </li>
        ))}
      </ul>
      <ul aria-label="What you can do" className="grid gap-3">
        {redacted !== undefined && (
          <WayOut
            isBest
            label="Redact"
            about={`${isOne ? 'It' : 'Each'} becomes [REDACTED]. Then you can ${words.verb}.`}
            onClick={() => on.onRedact(redacted)}
          />
        )}
        {shelter && <WayOut {...shelter} onClick={() => on.onSave(shelter.changes)} />}
        <WayOut
          label={`${words.button} anyway`}
          about={`If it is ${isCertain ? 'only an example' : 'harmless'}, or you mean to share it.`}
          onClick={() => on.onSave({})}
        />
      </ul>
    </Dialog>
  );
}
