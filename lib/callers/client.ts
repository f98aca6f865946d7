import ipaddr from 'ipaddr.js';
import type { Allowance } from '@/lib/infra/config/abuse-config';
import type { Usage } from '@/lib/infra/limits/counters';
import { hmac } from '@/lib/infra/crypto/digest';
import type { CallerServices } from './services';

/** Where a request comes from. */
export interface Client {
  /** As `networkOf` gives it. Empty for the server's own requests, which are never limited. */
  address: string;
  /** The limit that this request has come closest to, for its reply's headers. */
  nearest?: { allowance: Allowance; usage: Usage };
}

/** One subscriber has a whole IPv6 /64, so that counts as one address. Null for what is no address. */
export function networkOf(address: string): string | null {
  if (!ipaddr.isValid(address)) return null;
  const parsed = ipaddr.process(address);
  if (!(parsed instanceof ipaddr.IPv6)) return parsed.toString();
  return `${parsed.parts
    .slice(0, 4)
    .map((part) => part.toString(16))
    .join(':')}::/64`;
}

/** The only form in which an address is ever stored. */
export function addressHash({ secret }: CallerServices, address: string): string {
  return hmac(secret, 'address', address).slice(0, 22);
}
