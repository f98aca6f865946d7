import { Download } from 'lucide-react';
import type { Account } from '@/lib/shared/api/account-types';
import { countOf } from '@/lib/shared/units/count';
import { invalidField } from '@/lib/shared/errors';
import { buttonClass } from '../../ui/button';
import { CurrentPassword } from '../credential-fields';
import { sendJson } from '../../browser/api';
import { TextField } from '../../ui/fields';
import type { ReadField } from '../../ui/form';
import { FormDialog } from '../../ui/form-dialog';
import { Section } from '../../ui/section';
import { leaveSignedOut } from '../session';

export function Export() {
  return (
    <Section
      id="export"
      title="Export"
      about="Download your pastes and files, with a list of their details. The text of pastes with a view limit is left out."
    >
      <a
        download
        href="/api/v1/account/export"
        className={buttonClass('outline', 'justify-self-start')}
      >
        <Download aria-hidden />
        Download as ZIP
      </a>
    </Section>
  );
}

export function DeleteAccount({ account }: { account: Account }) {
  const { username, storage } = account;

  async function submit(read: ReadField): Promise<never> {
    if (read('confirm').trim().toLowerCase() !== username)
      throw invalidField('confirm', `type ${username} to confirm.`);
    await sendJson('DELETE', '/account', { password: read('password') });
    return leaveSignedOut();
  }

  return (
    <Section
      id="delete"
      title="Delete account"
      about="This also deletes all your pastes, files, request links and API tokens."
    >
      <div>
        <FormDialog
          opener={{ label: 'Delete account', variant: 'danger' }}
          title="Delete your account?"
          action="Delete for good"
          variant="danger"
          onSubmit={submit}
        >
          <p className="text-muted">
            The account and its {countOf(storage.pastes, 'paste')} will be deleted, and anyone may
            then register its username. This cannot be undone.
          </p>
          <TextField required name="confirm" label="Type your username" autoComplete="off" />
          <CurrentPassword of={account} />
        </FormDialog>
      </div>
    </Section>
  );
}
