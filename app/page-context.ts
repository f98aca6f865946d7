// What the pages that Next renders for each request are given.
import { headers } from 'next/headers';
import { connection } from 'next/server';
import { cache } from 'react';
import type { Caller } from '@/lib/callers/caller';
import { callerOfCookie } from '@/lib/http/authenticate';
import type { Config } from '@/lib/infra/config/config';
import { getServices, hasServices } from '@/lib/services';

/** Settings are read when the server starts, so the build cannot render a page that uses them. */
export async function getPageConfig(): Promise<Config> {
  await connection();
  return getServices().config;
}

/** Empty while the build renders a shell, which shows it nowhere. */
export async function getSiteName(): Promise<string> {
  await connection();
  return hasServices() ? getServices().config.siteName : '';
}

export const getCaller = cache(async (): Promise<Caller> => {
  const requestHeaders = await headers();
  return callerOfCookie(getServices(), requestHeaders);
});
