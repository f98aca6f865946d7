import type { Visibility } from '@/lib/shared/api/api-types';
import { type Allowed, allowedFor } from '@/lib/shared/paste/audience';
import type { EditorSettings, ForkSource } from '@/lib/shared/pages/editor-settings';
import { normalExpiry } from '@/lib/shared/paste/expiry-choices';
import { findLanguage } from '@/lib/shared/languages/languages';
import { MAX_TITLE_CHARACTERS } from '@/lib/shared/limits';

/** Everything about a paste but its text. The names are those of the form's fields. */
export interface Options {
  title: string;
  /** Empty while the language is left to be detected. */
  syntax: string;
  expires: string;
  visibility: Visibility;
  password: string;
  burn: boolean;
  encrypted: boolean;
}

export type ChangeOptions = (changes: Partial<Options>) => void;

export const VISIBILITIES: { value: Visibility; name: string; audience: string }[] = [
  { value: 'unlisted', name: 'Unlisted', audience: 'anyone with the link' },
  { value: 'public', name: 'Public', audience: 'search engines may list it' },
  { value: 'private', name: 'Private', audience: 'only you' },
];

/** An author's default must not publish the copy of a paste that was guarded. */
function startingVisibility({ username, defaultVisibility }: EditorSettings, fork?: ForkSource) {
  if (fork?.editing) return fork.editing.visibility;
  if (fork?.wasPrivate && username !== null) return 'private';
  return fork && !wasPlain(fork) && defaultVisibility === 'public' ? 'unlisted' : defaultVisibility;
}

export function initialOptions(settings: EditorSettings, fork?: ForkSource): Options {
  return {
    title: toTitle(fork?.title ?? ''),
    syntax: findLanguage(fork?.syntax ?? '') ?? '',
    expires: normalExpiry(settings.defaultExpiry),
    visibility: startingVisibility(settings, fork),
    password: '',
    burn: false,
    encrypted: Boolean(fork?.encrypted && (settings.encryptedPastes || fork.editing)),
  };
}

/** What was chosen in the plain form before any script ran. Encryption cannot have been. */
export function optionsInForm(form: HTMLFormElement): Partial<Options> {
  const fields = new FormData(form);
  const text = (name: keyof Options) => String(fields.get(name) ?? '');
  return {
    title: text('title'),
    syntax: text('syntax'),
    expires: text('expires'),
    visibility: text('visibility') as Visibility,
    password: text('password'),
    burn: fields.has('burn'),
  };
}

export function allowedBy(options: Options): Allowed {
  return allowedFor({ ...options, passwordProtected: options.password !== '' });
}

/** The original's link alone gave its text to the server and to anyone. */
export function wasPlain(fork: ForkSource): boolean {
  return !fork.wasProtected && !fork.encrypted;
}

/** A file's name or pasted words, cut down to the one line that a title may be. */
export function toTitle(text: string): string {
  const line = text.replace(/[\p{Cc}\p{Zl}\p{Zp}]+/gu, ' ').trim();
  return [...line].slice(0, MAX_TITLE_CHARACTERS).join('');
}
