import type { SiteSettings } from '@/lib/shared/pages/editor-settings';

const LINK = 'text-accent underline underline-offset-2 hover:no-underline';

interface SiteLinksProps {
  site: Pick<SiteSettings, 'abuseContact' | 'termsUrl'>;
  /** The words that lead up to the contact. */
  contactFor: string;
}

/** They open beside this page, which may hold typed text or a paste's only copy. */
export function SiteLinks({ site: { abuseContact, termsUrl }, contactFor }: SiteLinksProps) {
  if (!abuseContact && !termsUrl) return null;
  const isWeb = /^https?:/i.test(abuseContact ?? '');
  return (
    <p className="text-[13px] wrap-anywhere text-muted">
      {abuseContact && (
        <>
          {contactFor}{' '}
          <a
            href={isWeb ? abuseContact : `mailto:${abuseContact}`}
            target="_blank"
            className={LINK}
          >
            {abuseContact}
          </a>
          .{' '}
        </>
      )}
      {termsUrl && (
        <>
          See the site’s{' '}
          <a href={termsUrl} target="_blank" className={LINK}>
            terms
          </a>
          .
        </>
      )}
    </p>
  );
}
