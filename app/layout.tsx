import type { Metadata } from 'next';
import { headers } from 'next/headers';
import type { ReactNode } from 'react';
import { iconPath, logoStyle } from '@/lib/http/logo-head';
import { getServices, hasServices } from '@/lib/services';
import { SITE_DESCRIPTION } from '@/lib/shared/pages/page-data';
import { THEME_SCRIPT } from '@/lib/shared/pages/theme';
import { getSiteName } from './page-context';
import './globals.css';

/** Undefined while the build renders a shell. The server adds the icon and the logo to that. */
const getLogo = () => (hasServices() ? getServices().config.logo : undefined);

export async function generateMetadata(): Promise<Metadata> {
  const siteName = await getSiteName();
  const logo = getLogo();
  return {
    title: { default: siteName, template: `%s · ${siteName.replaceAll('%s', '')}` },
    description: SITE_DESCRIPTION,
    icons: logo === undefined ? null : iconPath(logo),
  };
}

/** From the header that the middleware sets. A shell has none until the server fills it. */
async function getNonce(): Promise<string | undefined> {
  return (await headers()).get('content-security-policy')?.match(/'nonce-([\w-]+)'/)?.[1];
}

export default async function RootLayout({ children }: { children: ReactNode }) {
  const nonce = await getNonce();
  const logo = getLogo();
  return (
    // The script sets the theme on this element before React takes the page over.
    <html lang="en" suppressHydrationWarning>
      <head>
        <script
          nonce={nonce}
          suppressHydrationWarning
          // eslint-disable-next-line react/no-danger -- It is a constant.
          dangerouslySetInnerHTML={{ __html: THEME_SCRIPT }}
        />
        {logo && (
          <style nonce={nonce} suppressHydrationWarning>
            {logoStyle(logo)}
          </style>
        )}
      </head>
      <body className="bg-page font-sans text-sm text-ink antialiased">{children}</body>
    </html>
  );
}
