/** It opens beside the editor, whose text may have no draft. */
export function TermsLink({ href }: { href: string }) {
  return (
    <a
      href={href}
      target="_blank"
      className="text-muted underline underline-offset-2 hover:text-ink"
    >
      Terms
    </a>
  );
}
