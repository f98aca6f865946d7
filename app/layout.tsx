import type { Metadata } from 'next';
import type { ReactNode } from 'react';
import { getPageConfig } from './page-context';
import './globals.css';

export async function generateMetadata(): Promise<Metadata> {
  const { siteName } = await getPageConfig();
  return {
    title: { default: siteName, template: `%s · ${siteName.replaceAll('%s', '')}` },
    description: 'Paste text, get a link. Exact, fast, and gone when you said.',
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
