// What the account pages share: the site's ways of signing in, and who is looking.
import { redirect } from 'next/navigation';
import { Frame, type FrameProps } from '@/components/account/frame';
import type { OfferedProvider, Site } from '@/components/account/site';
import { signInAddress } from '@/components/ui/sign-in-address';
import type { SignedIn } from '@/lib/callers/caller';
import { summariseUser } from '@/lib/accounts/own-account';
import type { UserSummary } from '@/lib/shared/api/account-types';
import { formatExpiry } from '@/lib/shared/units/duration';
import { getCaller, getPageConfig } from './page-context';

export interface QueryProps {
  searchParams: Promise<Record<string, string | string[] | undefined>>;
}

export async function getSite(): Promise<Site> {
  const config = await getPageConfig();
  const providers: OfferedProvider[] = [];
  if (config.oidc) providers.push({ id: 'oidc', name: config.oidc.name });
  if (config.github) providers.push({ id: 'github', name: 'GitHub' });
  return {
    name: config.siteName,
    signup: config.signup,
    sendsMail: config.mail !== null,
    providers,
    defaultExpiry: formatExpiry(config.defaultExpiryMs),
    maxExpiry: formatExpiry(config.maxExpiryMs),
  };
}

export async function getUser(): Promise<UserSummary | null> {
  const caller = await getCaller();
  return caller.kind === 'user' ? summariseUser(caller.user) : null;
}

/** Sends anyone else to sign in, and then back to `path`. */
export async function requireSignedIn(path: string): Promise<SignedIn> {
  const caller = await getCaller();
  return caller.kind === 'user' ? caller : redirect(signInAddress(path));
}

export async function AccountPage(props: Omit<FrameProps, 'siteName' | 'footer' | 'user'>) {
  const [config, user] = await Promise.all([getPageConfig(), getUser()]);
  const { siteName, abuseContact, termsUrl, footerLinks } = config;
  const footer = { abuseContact, termsUrl, footerLinks };
  return <Frame siteName={siteName} footer={footer} user={user} {...props} />;
}
