import type { Metadata } from 'next';
import { cookies } from 'next/headers';
import { redirect } from 'next/navigation';
import { FormSharePage } from '@/components/share/form-share-page';
import { ProblemNotice } from '@/components/ui/problem-notice';
import { readReceipt, RECEIPT_COOKIE, RECEIPT_MINUTES } from '@/lib/http/form/receipt';
import { pasteLinks } from '@/lib/pastes/metadata';
import { isPasteId } from '@/lib/shared/paste/paste-id';
import { getPageConfig } from '../../page-context';

export const metadata: Metadata = { title: 'Share', robots: { index: false } };

const NO_RECEIPT = `This page shows a new paste’s link for ${RECEIPT_MINUTES} minutes, in the browser that saved it. If someone sent you this URL, ask them for the link to the paste itself.`;

export default async function SharePage({ params }: { params: Promise<{ ticket: string }> }) {
  const { ticket } = await params;
  // The Ruby haste client's link. It gets this far only under plain `next start`.
  if (isPasteId(ticket)) redirect(`/${ticket}`);
  const config = await getPageConfig();
  const receipt = readReceipt((await cookies()).get(RECEIPT_COOKIE)?.value);
  if (!receipt) {
    return (
      <ProblemNotice siteName={config.siteName} problem={{ code: 'gone', detail: NO_RECEIPT }} />
    );
  }
  const { isPrivate, isForMembers, isLockedOut, warnings, ...paste } = receipt;
  return (
    <FormSharePage
      siteName={config.siteName}
      link={pasteLinks(config, paste.id).url}
      paste={{ ...paste, encrypted: false }}
      isPrivate={isPrivate}
      isForMembers={isForMembers}
      isLockedOut={isLockedOut}
      warnings={warnings}
    />
  );
}
