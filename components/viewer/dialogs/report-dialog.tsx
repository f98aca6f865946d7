import { useState } from 'react';
import type { PasteMetadata } from '@/lib/shared/api/api-types';
import type { SiteSettings } from '@/lib/shared/pages/editor-settings';
import { formatFragment, parseFragment } from '@/lib/shared/paste/fragment';
import { MAX_REPORT_CHARACTERS } from '@/lib/shared/limits';
import { REPORT_REASON_NAMES } from '@/lib/shared/api/report-reasons';
import { allowedFor } from '@/lib/shared/paste/audience';
import { sendJson } from '../../browser/api';
import { CheckField, SelectField, TextAreaField } from '../../ui/fields';
import { Form, type ReadField } from '../../ui/form';
import { Button } from '../../ui/button';
import { Dialog } from '../../ui/dialog';
import { SiteLinks } from '../../ui/site-links';
import { useHash } from '../../browser/use-hash';

const REASONS = [
  { value: '', label: 'Choose one' },
  ...Object.entries(REPORT_REASON_NAMES).map(([value, label]) => ({ value, label })),
];

function consequence(paste: PasteMetadata, isErased: boolean): string {
  if (isErased)
    return 'The paste is erased, so a moderator cannot read it. Quote it in the details.';
  if (paste.encrypted) return 'The paste is encrypted, so a moderator needs its key to read it.';
  return allowedFor(paste).openedByLink
    ? 'A moderator will read the paste and decide whether to take it down.'
    : 'The paste is protected, but reporting it lets a moderator read it.';
}

interface ReportDialogProps {
  paste: PasteMetadata;
  settings: SiteSettings;
  /** This page has used its last view. */
  isErased: boolean;
  onClose(): void;
}

export function ReportDialog({ paste, settings, isErased, onClose }: ReportDialogProps) {
  const [isSent, setSent] = useState(false);
  const { key } = parseFragment(useHash());
  const keyLine =
    paste.encrypted && key && !isErased
      ? `Whole link: ${paste.url}${formatFragment({ key })}\n`
      : '';

  async function send(read: ReadField): Promise<void> {
    const details = ((read('withKey') && keyLine) + read('details')).trim() || undefined;
    await sendJson('POST', `/pastes/${paste.id}/reports`, { reason: read('reason'), details });
    setSent(true);
  }

  return (
    <Dialog title={isSent ? 'Report sent' : 'Report this paste'} onClose={onClose}>
      {isSent ? (
        <form method="dialog" className="grid gap-4">
          <p role="status" className="text-muted">
            Thank you. A moderator will review your report.
            {!isErased && ' The paste stays up until then.'}
          </p>
          <SiteLinks site={settings} contactFor="If it is urgent, contact" />
          <Button autoFocus type="submit" variant="primary" className="justify-self-end">
            Done
          </Button>
        </form>
      ) : (
        <Form
          action="Send report"
          onSubmit={send}
          cancel={
            <Button onClick={({ currentTarget }) => currentTarget.closest('dialog')?.close()}>
              Cancel
            </Button>
          }
        >
          <p className="text-muted">
            {!allowedFor(paste).needsAccount && 'You do not need an account. '}
            {consequence(paste, isErased)}
          </p>
          <SelectField required name="reason" label="Reason" options={REASONS} />
          <TextAreaField
            name="details"
            label="Details (optional)"
            hint="What is wrong, and where. Only moderators see this."
            maxLength={Math.max(0, MAX_REPORT_CHARACTERS - keyLine.length)}
          />
          {keyLine && <CheckField name="withKey">Put the link’s key in the details</CheckField>}
          <SiteLinks site={settings} contactFor="To send a legal notice or get a reply, contact" />
        </Form>
      )}
    </Dialog>
  );
}
