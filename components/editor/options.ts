import type { Visibility } from '@/lib/shared/api/api-types';
import { type Allowed, allowedFor } from '@/lib/shared/paste/audience';
import type { EditorSettings, ForkSource } from '@/lib/shared/pages/editor-settings';
import { normalExpiry } from '@/lib/shared/paste/expiry-choices';
import { findLanguage } from '@/lib/shared/languages/languages';
import { typedViews } from '@/lib/shared/paste/typed-views';
import { countOf } from '@/lib/shared/units/count';
import { MAX_TITLE_CHARACTERS } from '@/lib/shared/limits';

/** Everything about a paste but its text. The names are those of the form's fields. */
export interface Options {
  title: string;
  /** Empty while the language is left to be detected. */
  syntax: string;
  expires: string;
  visibility: Visibility;
  password: string;
  /** It has a view limit. */
  burn: boolean;
  /** As it was typed. Blank is one view. */
  maxViews: string;
  encrypted: boolean;
}

export type ChangeOptions = (changes: Partial<Options>) => void;

const WIDEST_FIRST: Visibility[] = ['public', 'unlisted', 'members', 'private'];

export function isNarrower(one: Visibility, other: Visibility): boolean {
  return WIDEST_FIRST.indexOf(one) > WIDEST_FIRST.indexOf(other);
}

/** An author's default must not publish the copy of a paste that was guarded. */
function startingVisibility(settings: EditorSettings, fork?: ForkSource): Visibility {
  const { username, defaultVisibility } = settings;
  if (!fork) return defaultVisibility;
  if (fork.editing) return fork.visibility;
  if (username !== null && isNarrower(fork.visibility, 'unlisted'))
    return isNarrower(defaultVisibility, fork.visibility) ? defaultVisibility : fork.visibility;
  return !wasPlain(fork) && defaultVisibility === 'public' ? 'unlisted' : defaultVisibility;
}

export function initialOptions(settings: EditorSettings, fork?: ForkSource): Options {
  return {
    title: toTitle(fork?.title ?? ''),
    syntax: findLanguage(fork?.syntax ?? '') ?? '',
    expires: normalExpiry(settings.defaultExpiry),
    visibility: startingVisibility(settings, fork),
    password: '',
    burn: false,
    maxViews: '',
    encrypted: Boolean(fork?.encrypted && (settings.encryptedPastes || fork.editing)),
  };
}

const FORM_TEXTS = ['title', 'syntax', 'expires', 'visibility', 'password', 'maxViews'] as const;

/** What was changed in the plain form before any script ran. Encryption cannot have been. */
export function changesInForm(form: HTMLFormElement, initial: Options): Partial<Options> {
  const fields = new FormData(form);
  const changed = FORM_TEXTS.filter(
    (name) => (fields.get(name) ?? initial[name]) !== initial[name],
  );
  const changes: Partial<Options> = Object.fromEntries(
    changed.map((name) => [name, fields.get(name)]),
  );
  if (!fields.has('burn') && !changes.maxViews?.trim()) return changes;
  return { maxViews: '', ...changes, burn: true };
}

/** For a paste that has a view limit. */
export function describeViewLimit({ maxViews }: Pick<Options, 'maxViews'>): string {
  const views = typedViews(maxViews);
  if (views === null) return 'View limit';
  return views === 1 ? 'Burns after reading' : `Limited to ${countOf(views, 'view')}`;
}

/** By its own options. A draft stays with its author, so a site for members may keep one too. */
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
