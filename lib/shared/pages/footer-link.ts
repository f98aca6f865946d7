/** One entry of FOOTER_LINKS. */
export interface FooterLink {
  label: string;
  /** An http, https or mailto URL, or a path on the site. */
  url: string;
}
