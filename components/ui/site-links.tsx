import type { SiteSettings } from '@/lib/shared/pages/editor-settings';
import { contactUrl } from './contact-url';
import { TextLink } from './text';

interface SiteLinksProps {
  site: Pick<SiteSettings, 'abuseContact' | 'termsUrl'>;
  /** The words that lead up to the contact. */
  contactFor: string;
}

/** They open beside this page, which may hold typed text or a paste's only copy. */
export function SiteLinks({ site: { abuseContact, termsUrl }, contactFor }: SiteLinksProps) {
  if (!abuseContact && !termsUrl) return null;
  return (
    <p className="text-[13px] wrap-anywhere text-muted">
      {abuseContact && (
        <>
          {contactFor}{' '}
          <TextLink href={contactUrl(abuseContact)} target="_blank">
            {abuseContact}
          </TextLink>
          .{' '}
        </>
      )}
      {termsUrl && (
        <>
          See the site’s{' '}
          <TextLink href={termsUrl} target="_blank">
            terms
          </TextLink>
          .
        </>
      )}
    </p>
  );
}
