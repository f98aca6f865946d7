/** ABUSE_CONTACT is an email or a URL. */
export function contactUrl(contact: string): string {
  return /^https?:/i.test(contact) ? contact : `mailto:${contact}`;
}
