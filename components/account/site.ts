import type { Provider } from '@/lib/shared/api/account-types';

export interface OfferedProvider {
  id: Provider;
  name: string;
}

/** What the account pages need to know of the site that they are on. */
export interface Site {
  name: string;
  signup: 'open' | 'invite' | 'closed';
  sendsMail: boolean;
  providers: OfferedProvider[];
  /** Spelt as the API's `expires` is. */
  defaultExpiry: string;
  maxExpiry: string;
}
