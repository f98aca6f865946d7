const ANY_SITE = 'https://site.invalid';
const MAX_CHARACTERS = 2000;

/** Where to go after signing in: a path on this site, or null for anything else. */
export function nextPath(given: unknown): string | null {
  if (typeof given !== 'string' || !given.startsWith('/') || given.length > MAX_CHARACTERS)
    return null;
  if (!URL.canParse(given, ANY_SITE)) return null;
  const { origin, pathname, search, hash } = new URL(given, ANY_SITE);
  // `/.//host` stays on the site, but the `//host` that it resolves to would not.
  return origin === ANY_SITE && !pathname.startsWith('//') ? pathname + search + hash : null;
}
