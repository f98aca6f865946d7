import { useState } from 'react';
import { countOf } from '@/lib/shared/units/count';
import type { ModeratedPaste, QueueItem } from '@/lib/shared/api/moderation-types';
import { sendJson } from '../../browser/api';
import { CheckField } from '../../ui/fields';
import type { ReadField } from '../../ui/form';
import { FormDialog } from '../../ui/form-dialog';
import { Inert } from '../inert';
import { hasExpiredSince, isActive, PasteName, restoreEffect } from '../paste-facts';
import { ReasonField } from '../reason-field';

export interface Hash {
  sha256: string;
  /** Set when it is the hash of one file among several. */
  fileName?: string;
}

export interface Ruling {
  paste: ModeratedPaste;
  /** Its other versions. */
  others: ModeratedPaste[];
  /** Waits for the call, and then shows the paste as it now is. */
  carryOut(call: Promise<unknown>, news: string): Promise<void>;
}

function rule({ id }: ModeratedPaste, verb: string, body?: object): Promise<void> {
  return sendJson('POST', `/admin/pastes/${id}/${verb}`, body);
}

/** Names the paste, since a dialog may cover the page that shows it. */
export function Consequence({ paste, children }: { paste: ModeratedPaste; children: string }) {
  return (
    <div className="grid grid-cols-1 gap-1">
      <p className="truncate font-medium">
        <PasteName paste={paste} />
      </p>
      <p className="text-muted">{children}</p>
    </div>
  );
}

/** Sent with a change, so that the server can refuse it if someone else has acted since. */
function seenOf({ takedownReason, state }: ModeratedPaste) {
  return { reason: takedownReason, legal: state === 'legal' };
}

type TakeDownProps = Ruling & { hash: Hash | null; allVersions?: boolean };

const UNDOING = 'can be restored for 30 days';

function takedownWords({ paste, others, allVersions }: TakeDownProps) {
  if (allVersions) {
    const active = countOf([paste, ...others].filter(isActive).length, 'active version');
    return {
      label: 'Take down all versions',
      title: `Take down ${active}?`,
      about: `Every version's link stops working at once. Each ${UNDOING}, and is then erased.`,
      news: `Took down all versions of ${paste.id}.`,
    };
  }
  const rest = others.some(isActive) ? ' Its other versions stay up.' : '';
  return isActive(paste)
    ? {
        label: 'Take down',
        title: `Take this ${rest ? 'version' : 'paste'} down?`,
        about: `Its link stops working at once. It ${UNDOING}, and is then erased.${rest}`,
        news: `Took down ${paste.id}.`,
      }
    : {
        label: 'Change reason',
        title: 'Change why it was taken down?',
        about: 'It stays down, and the day on which it is erased does not change.',
        news: `Changed the reason for ${paste.id}.`,
      };
}

export function TakeDown(props: TakeDownProps) {
  const { paste, carryOut, hash, allVersions } = props;
  // The page goes on refreshing behind the dialog, where nobody reads it.
  const [asOpened, setAsOpened] = useState(props);
  const words = takedownWords(asOpened);
  const seen = seenOf(asOpened.paste);

  function takeDown(read: ReadField): Promise<void> {
    const blockHash = (read('block') && hash?.sha256) || undefined;
    const legal = seen.legal || read('legal') !== '';
    return carryOut(
      rule(paste, 'takedown', { reason: read('reason'), legal, blockHash, allVersions, seen }),
      blockHash
        ? `${words.news} Blocked ${hash?.fileName ? 'the file’s' : 'its'} hash.`
        : words.news,
    );
  }

  const { label } = takedownWords(props);
  return (
    <FormDialog
      opener={{
        label,
        key: allVersions ? 'a' : 't',
        variant: isActive(paste) ? 'danger' : 'outline',
      }}
      title={words.title}
      action={words.label}
      variant="danger"
      onOpen={() => setAsOpened(props)}
      onSubmit={takeDown}
    >
      <Consequence paste={paste}>{words.about}</Consequence>
      <ReasonField hint="Its author sees this." defaultValue={seen.reason ?? ''} />
      <div>
        {!seen.legal && <CheckField name="legal">This is a legal demand (status 451)</CheckField>}
        {hash && (
          <CheckField name="block">
            <span className="min-w-0 wrap-anywhere">
              Block{' '}
              {hash.fileName ? (
                <>
                  the hash of <Inert>{hash.fileName}</Inert>
                </>
              ) : (
                'its hash'
              )}{' '}
              too, to refuse exact copies
            </span>
          </CheckField>
        )}
      </div>
    </FormDialog>
  );
}

export function Dismiss({ paste, carryOut, item }: Ruling & { item: QueueItem }) {
  const [asOpened, setAsOpened] = useState(item);
  const reports = countOf(asOpened.openReports, 'report');
  const seen = asOpened.reports.map(({ id }) => id);
  return (
    <FormDialog
      enterConfirms
      opener={{ label: 'Dismiss', key: 'd' }}
      title={`Dismiss ${reports}?`}
      action="Dismiss"
      onOpen={() => setAsOpened(item)}
      onSubmit={() =>
        carryOut(rule(paste, 'dismiss', { seen }), `Dismissed ${reports} of ${paste.id}.`)
      }
    >
      <Consequence paste={paste}>
        The paste stays as it is. It leaves the queue, unless a newer report has arrived.
      </Consequence>
    </FormDialog>
  );
}

export function Restore({ paste, others, carryOut }: Ruling) {
  const [asOpened, setAsOpened] = useState(paste);
  const alike = others.filter(
    ({ restorable, state, takedownReason }) =>
      restorable && state === paste.state && takedownReason === paste.takedownReason,
  );
  const restore = (read: ReadField) =>
    carryOut(
      rule(paste, 'restore', { seen: seenOf(asOpened), allVersions: read('all') !== '' }),
      hasExpiredSince(paste)
        ? `Withdrew the takedown of ${paste.id}. It has expired, so its link does not work.`
        : `Restored ${paste.id}.`,
    );
  return (
    <FormDialog
      enterConfirms
      opener={{ label: 'Restore', key: 'r' }}
      title="Restore this paste?"
      action="Restore"
      onOpen={() => setAsOpened(paste)}
      onSubmit={restore}
    >
      <Consequence paste={paste}>{restoreEffect(paste)}</Consequence>
      {alike.length > 0 && (
        <CheckField name="all">
          Also restore {countOf(alike.length, 'other version')} taken down for the same reason
        </CheckField>
      )}
    </FormDialog>
  );
}

export function Erase({ paste, carryOut }: Ruling) {
  return (
    <FormDialog
      opener={{ label: 'Erase now', key: 'e' }}
      title="Erase this paste now?"
      action="Erase for good"
      variant="danger"
      onSubmit={() => carryOut(rule(paste, 'erase'), `Erased ${paste.id}.`)}
    >
      <Consequence paste={paste}>
        Its content is destroyed, so it can never be restored or used as evidence.
      </Consequence>
    </FormDialog>
  );
}
