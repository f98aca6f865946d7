import { useState } from 'react';
import { countOf } from '@/lib/shared/units/count';
import type { ModeratedPaste, QueueItem } from '@/lib/shared/api/moderation-types';
import { sendJson } from '../../browser/api';
import { CheckField } from '../../ui/fields';
import type { ReadField } from '../../ui/form';
import { FormDialog } from '../../ui/form-dialog';
import { hasExpiredSince, isLive, PasteName, restoreEffect } from '../paste-facts';
import { ReasonField } from '../reason-field';

export interface Ruling {
  paste: ModeratedPaste;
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

function takedownWords(paste: ModeratedPaste) {
  return isLive(paste)
    ? {
        label: 'Take down',
        title: 'Take this paste down?',
        about:
          'Its link stops working at once. It can be restored for 30 days, and is then erased.',
        news: `Took down ${paste.id}.`,
      }
    : {
        label: 'Change reason',
        title: 'Change why it was taken down?',
        about: 'It stays down, and the day on which it is erased does not change.',
        news: `Changed the reason for ${paste.id}.`,
      };
}

export function TakeDown({ paste, carryOut, sha256 }: Ruling & { sha256: string | null }) {
  // The page goes on refreshing behind the dialog, where nobody reads it.
  const [asOpened, setAsOpened] = useState(paste);
  const words = takedownWords(asOpened);
  const seen = seenOf(asOpened);

  function takeDown(read: ReadField): Promise<void> {
    const blockHash = (read('block') && sha256) || undefined;
    const legal = seen.legal || read('legal') !== '';
    return carryOut(
      rule(paste, 'takedown', { reason: read('reason'), legal, blockHash, seen }),
      blockHash ? `${words.news} Blocked its hash.` : words.news,
    );
  }

  const { label } = takedownWords(paste);
  return (
    <FormDialog
      opener={{ label, key: 't', variant: isLive(paste) ? 'danger' : 'outline' }}
      title={words.title}
      action={words.label}
      variant="danger"
      onOpen={() => setAsOpened(paste)}
      onSubmit={takeDown}
    >
      <Consequence paste={paste}>{words.about}</Consequence>
      <ReasonField hint="Its author sees this." defaultValue={seen.reason ?? ''} />
      <div>
        {!seen.legal && <CheckField name="legal">This is a legal demand (status 451)</CheckField>}
        {sha256 && <CheckField name="block">Block its hash too, to refuse exact copies</CheckField>}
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

export function Restore({ paste, carryOut }: Ruling) {
  const [asOpened, setAsOpened] = useState(paste);
  const restore = () =>
    carryOut(
      rule(paste, 'restore', { seen: seenOf(asOpened) }),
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
