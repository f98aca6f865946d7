import type { SiteSettings } from '@/lib/shared/pages/editor-settings';
import type { FooterLink } from '@/lib/shared/pages/footer-link';
import type { ReactNode } from 'react';
import { contactUrl } from './contact-url';

export const FOOTER_LINK =
  'inline-flex min-h-6 min-w-6 cursor-pointer items-center justify-center rounded-sm underline underline-offset-2 hover:text-ink pointer-coarse:min-h-11 pointer-coarse:min-w-11';

export interface FooterSite extends Pick<SiteSettings, 'abuseContact' | 'termsUrl'> {
  footerLinks?: FooterLink[];
}

interface FooterLinksProps {
  site: FooterSite;
  className?: string;
  /** The page's own links, which come first. */
  children?: ReactNode;
}

/** The operator's links. They open beside this page, which may hold typed text. */
export function FooterLinks({ site, className = '', children }: FooterLinksProps) {
  const { abuseContact, termsUrl, footerLinks = [] } = site;
  const links: (FooterLink & { title?: string })[] = [
    ...footerLinks,
    ...(termsUrl ? [{ label: 'Terms', url: termsUrl }] : []),
    ...(abuseContact
      ? [{ label: 'Contact', url: contactUrl(abuseContact), title: abuseContact }]
      : []),
  ];
  if (!children && links.length === 0) return null;
  return (
    <nav
      aria-label="About this site"
      className={`flex flex-wrap items-center justify-center gap-x-4 whitespace-normal text-muted ${className}`}
    >
      {children}
      {links.map(({ label, url, title }, at) => (
        <a
          key={at}
          href={url}
          target="_blank"
          title={title}
          dir="auto"
          className={`${FOOTER_LINK} wrap-anywhere`}
        >
          {label}
        </a>
      ))}
    </nav>
  );
}
