/** What the editor needs to know of the site that it is on. */
export interface EditorSettings {
  siteName: string;
  maxBytes: number;
  /** Spelt as the API's `expires` is: `30d` or `never`. */
  defaultExpiry: string;
  maxExpiry: string;
  /** Lets the editor add its style sheet under the page's Content-Security-Policy. */
  nonce: string;
}

/** A paste that the editor starts from. It is whole: a fork never begins with part of one. */
export interface ForkSource {
  id: string;
  bytes: Uint8Array<ArrayBuffer>;
  charset: string;
  title: string | null;
  syntax: string | null;
  encrypted: boolean;
  /** It had a password or was to be read once, so its text must not be kept as a draft. */
  wasProtected: boolean;
}
