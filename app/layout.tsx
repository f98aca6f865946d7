import type { Metadata } from 'next';
import type { ReactNode } from 'react';
import { SITE_DESCRIPTION } from '@/lib/shared/pages/page-data';
import { getSiteName } from './page-context';
import './globals.css';

export async function generateMetadata(): Promise<Metadata> {
  const siteName = await getSiteName();
  return {
    title: { default: siteName, template: `%s · ${siteName.replaceAll('%s', '')}` },
    description: SITE_DESCRIPTION,
    icons: '/icon.svg',
  };
}

export default function RootLayout({ children }: { children: ReactNode }) {
  return (
    <html lang="en">
      <body className="bg-page font-sans text-sm text-ink antialiased">{children}</body>
    </html>
  );
}
