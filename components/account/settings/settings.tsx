'use client';

import type { Account } from '@/lib/shared/api/account-types';
import type { Site } from '../site';
import { useAccount } from '../use-account';
import { Email, Password } from './credentials';
import { Defaults } from './defaults';
import { Providers } from './providers';
import { Tokens } from './tokens';
import { DeleteAccount, Export } from './your-data';

interface SettingsProps {
  site: Site;
  /** Comes with the page, so that a link to a section finds it there. */
  initial: Account;
  /** Why a provider has just failed to connect. */
  refusal: string | null;
}

export function Settings({ site, initial, refusal }: SettingsProps) {
  const account = useAccount(initial).data ?? initial;
  return (
    <div>
      <h1 className="text-xl font-semibold">Settings</h1>
      <p className="mt-1 mb-6 wrap-anywhere text-muted">
        Signed in as <span className="font-medium text-ink">{account.username}</span>
        {account.role !== 'user' && ` (${account.role})`}
      </p>
      <Defaults account={account} site={site} />
      <Password account={account} />
      {(site.sendsMail || initial.email) && <Email account={account} sendsMail={site.sendsMail} />}
      <Providers account={account} offered={site.providers} refusal={refusal} />
      <Tokens />
      <Export />
      <DeleteAccount account={account} />
    </div>
  );
}
