'use client';

import { X } from 'lucide-react';
import { changesMyPastes, forgetPaste } from '../browser/my-pastes';
import { QueryProvider } from '../browser/query-provider';
import { maybeSignedIn } from '../browser/session-hint';
import { useWindowEvent } from '../browser/use-window-event';
import { Button } from '../ui/button';
import { List, Placeholder, usePages } from '../ui/list';
import { signInAddress } from '../ui/sign-in-address';
import { TextLink } from '../ui/text';
import { useNews } from '../ui/use-news';
import { CopyLinkButton } from './copy-link-button';
import { DeleteButton } from './delete-button';
import { describeDeletion } from './delete-paste';
import { ListedPaste, nameOf } from './listed-paste';
import { recentPageOf, type RecentPaste } from './recent-page-of';

interface RecentPastesProps {
  anonymousPastes: boolean;
}

function Row(props: RecentPaste & { onGone(news: string): unknown }) {
  const { paste, reads, status, isGone, onGone } = props;
  const name = nameOf(paste);

  function remove(): void {
    forgetPaste(paste.id);
    onGone(`Removed ${name} from this list.`);
  }

  return (
    <li className="flex px-4 pt-1.5 pb-3">
      <ListedPaste paste={paste} status={status} reads={reads}>
        {isGone ? (
          <Button variant="quiet" aria-label={`Remove ${name}`} title="Remove" onClick={remove}>
            <X aria-hidden />
          </Button>
        ) : (
          <>
            <CopyLinkButton paste={paste} />
            <DeleteButton
              iconOnly
              paste={paste}
              name={name}
              onDeleted={(deletion) => onGone(describeDeletion(name, deletion))}
            />
          </>
        )}
      </ListedPaste>
    </li>
  );
}

/** A paste that an account makes is never listed here. */
function Empty({ anonymousPastes }: RecentPastesProps) {
  return anonymousPastes && !maybeSignedIn() ? (
    <>
      Nothing yet. <TextLink href="/">Make a paste</TextLink>, and it will be listed here.
    </>
  ) : (
    <>
      Nothing yet. Pastes made with an account are in{' '}
      <TextLink href="/dashboard">My pastes</TextLink>.
    </>
  );
}

function PasteList(props: RecentPastesProps) {
  const list = usePages(['recent'], recentPageOf);
  const { news, tell } = useNews();
  const { refetch } = list.query;
  useWindowEvent('storage', (event) => changesMyPastes(event) && void refetch());

  return (
    <>
      {list.items.some(({ needsSignIn }) => needsSignIn) && (
        <p className="rounded-xl bg-accent-tint px-4 py-2.5">
          Only members can read pastes on this site.{' '}
          <TextLink href={signInAddress('/recent')}>Sign in</TextLink> to open these, or to see
          whether they are still there. You can delete them without signing in.
        </p>
      )}
      {news}
      <List label="Pastes" list={list} empty={<Empty {...props} />}>
        {(recent) => (
          <Row
            key={recent.paste.id}
            {...recent}
            onGone={(said) => refetch().then(() => tell(said))}
          />
        )}
      </List>
    </>
  );
}

export function RecentPastes(props: RecentPastesProps) {
  return (
    <main className="mx-auto grid w-full max-w-3xl grid-cols-1 gap-4 px-4 py-8">
      <div>
        <h1 className="text-xl font-semibold">Recent pastes</h1>
        <p className="mt-1 text-muted">
          Pastes made in this browser without an account. If the browser clears its data, as Safari
          does after 7 days without a visit, you can delete them only with their delete links.
        </p>
      </div>
      <div className="contents noscript:hidden">
        <QueryProvider>
          <PasteList {...props} />
        </QueryProvider>
      </div>
      <noscript>
        <Placeholder>This list is kept by your browser, and needs JavaScript.</Placeholder>
      </noscript>
    </main>
  );
}
