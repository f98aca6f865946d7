import type { Account } from '@/lib/shared/api/account-types';
import { CurrentPassword } from '../credential-fields';
import { sendJson } from '../../browser/api';
import { Alert } from '../../ui/failure';
import type { ReadField } from '../../ui/form';
import { FormDialog } from '../../ui/form-dialog';
import { Section } from '../../ui/section';
import { Facts } from '../../ui/text';
import { useNews } from '../../ui/use-news';
import { connect } from '../session';
import type { OfferedProvider } from '../site';
import { useRefresh } from '../use-account';

function Row(props: { provider: OfferedProvider; account: Account; tell(news: string): void }) {
  const { provider, account, tell } = props;
  const { id, name } = provider;
  const refresh = useRefresh('/account');
  const connected = account.providers.includes(id);
  const verb = connected ? 'Disconnect' : 'Connect';

  async function submit(read: ReadField): Promise<void> {
    if (!connected) return connect(id, read('password'));
    await sendJson('DELETE', `/account/providers/${id}`, { password: read('password') });
    await refresh();
    tell(`Disconnected ${name}.`);
  }

  return (
    <li className="flex items-center justify-between gap-3 py-3 pr-3 pl-4">
      <div className="min-w-0">
        <p className="truncate font-medium first-letter:uppercase">{name}</p>
        <Facts>{connected ? 'Connected' : 'Not connected'}</Facts>
      </div>
      <FormDialog
        opener={{ label: verb, name: `${verb} ${name}` }}
        title={`${verb} ${name}?`}
        action={verb}
        onSubmit={submit}
      >
        <p className="text-muted">
          {connected
            ? 'You will no longer be able to sign in with it.'
            : `You will be sent to ${name}. After that, you can sign in here with the account that you use there.`}
        </p>
        <CurrentPassword of={account} />
      </FormDialog>
    </li>
  );
}

interface ProvidersProps {
  account: Account;
  offered: OfferedProvider[];
  refusal: string | null;
}

export function Providers({ account, offered, refusal }: ProvidersProps) {
  const { news, tell } = useNews();
  if (offered.length === 0) return null;
  return (
    <Section
      id="providers"
      title="Sign-in providers"
      about="Other ways to sign in to this account."
    >
      {refusal && <Alert>{refusal}</Alert>}
      <ul className="divide-y divide-line rounded-xl border border-line bg-raised">
        {offered.map((provider) => (
          <Row key={provider.id} provider={provider} account={account} tell={tell} />
        ))}
      </ul>
      {news}
    </Section>
  );
}
