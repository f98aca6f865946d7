import type { Account } from '@/lib/shared/api/account-types';
import type { Visibility } from '@/lib/shared/api/api-types';
import { allowedFor } from '@/lib/shared/paste/audience';
import { decodeText } from '@/lib/shared/charsets/decode-text';
import {
  DETECTION_SAMPLE_CHARACTERS,
  detectLanguage,
} from '@/lib/shared/languages/detect-language';
import { encryptPaste } from '@/lib/shared/encryption/encryption';
import { listedName, openingLines } from '@/lib/shared/paste/listed-name';
import { formatFragment } from '@/lib/shared/paste/fragment';
import { findLanguage, languageOfFileName, PLAIN_TEXT } from '@/lib/shared/languages/languages';
import { Failure } from '../failure';
import { create } from './create';
import { askAboutCredentials, notPasted, sayWarnings } from './credential-question';
import { charsetOf, checkFile, type Input, readInput, STANDARD_INPUT } from './inputs';
import { keepAside } from './private-files';
import { Refusal } from './refusal';
import { remember } from './remembered';
import { Site, type SiteOptions } from './site';
import { pastePassword, printable, printableJson, requirePasswordSource, say } from './terminal';

export interface PasteFlags extends SiteOptions {
  expires?: string;
  visibility?: Visibility;
  syntax?: string;
  title?: string;
  charset?: string;
  forkOf?: string;
  burn?: boolean;
  password?: boolean;
  encrypt?: boolean;
  allowSecrets?: boolean;
  raw?: boolean;
}

const allowedBy = ({
  visibility = 'unlisted',
  burn = false,
  password = false,
  encrypt = false,
}: PasteFlags) => allowedFor({ visibility, burn, passwordProtected: password, encrypted: encrypt });

/** With no `--visibility`, an account's default applies, which only the server knows. Null if it does not say. */
async function visibilityOf(
  { origin, token }: Site,
  flags: PasteFlags,
): Promise<Visibility | null> {
  if (flags.visibility || token === undefined) return flags.visibility ?? 'unlisted';
  return new Site(origin, token, 0)
    .json<Account>('defaults', 'account', { method: 'GET' })
    .then(({ defaults }) => defaults.visibility ?? 'unlisted')
    .catch(() => null);
}

/** What may be private counts as private. */
async function isDraftable(site: Site, flags: PasteFlags): Promise<boolean> {
  if (!allowedBy(flags).draftable) return false;
  const visibility = (await visibilityOf(site, flags)) ?? 'private';
  return allowedBy({ ...flags, visibility }).draftable;
}

const startOf = ({ bytes }: Input, charset: string) =>
  decodeText(bytes.subarray(0, DETECTION_SAMPLE_CHARACTERS), charset);

/** The server cannot see an encrypted paste, so its language is chosen here. */
function seal(input: Input, charset: string, title: string | null, named?: string) {
  const { bytes, fileName } = input;
  const syntax = named
    ? (findLanguage(named) ?? PLAIN_TEXT)
    : (languageOfFileName(title ?? '') ??
      languageOfFileName(fileName ?? '') ??
      detectLanguage(startOf(input, charset)));
  return encryptPaste({ bytes, charset, title, syntax, fileName: fileName ?? undefined });
}

function asQuery(options: Record<string, string | boolean | null | undefined>) {
  const chosen = Object.entries(options).filter(([, value]) => value);
  return Object.fromEntries(chosen.map(([name, value]) => [name, String(value)]));
}

async function pasteOne(site: Site, input: Input, flags: PasteFlags, password: string | null) {
  const { expires, visibility, syntax, forkOf, burn, encrypt } = flags;
  const title = flags.title ?? input.fileName;
  // A server of the first release refuses this option, so it goes only where the title would not do.
  const fileName = title === input.fileName && title?.includes('.') ? null : input.fileName;
  const charset = (await charsetOf(input.bytes, flags.charset)) ?? 'utf-8';
  const credentials =
    encrypt || flags.allowSecrets
      ? 'allowed'
      : await askAboutCredentials(input, charset, visibility === 'public');

  const sealed = encrypt ? await seal(input, charset, title, syntax) : null;
  const options = asQuery({
    ...{ expires, visibility, forkOf, burn },
    ...(sealed
      ? { encrypted: true }
      : {
          title,
          fileName,
          syntax,
          charset: flags.charset,
          allowSecrets: credentials === 'allowed',
        }),
  });
  // An account's list comes from the server, which has the first lines.
  const needsLines = site.token === undefined && credentials === 'none';
  const firstLines = needsLines ? openingLines(startOf(input, charset)) : null;
  const name = listedName({ title, firstLines });
  const keepsName = name !== null && (await isDraftable(site, flags));
  const created = await create(site, { bytes: sealed?.envelope ?? input.bytes, options, password });

  const { id, url, deleteToken, expiresAt, warnings } = created;
  remember({
    ...{ id, url, deleteToken, expiresAt },
    server: site.origin,
    title: keepsName ? title : null,
    ...(keepsName && title === null && { firstLines: [name] }),
    size: input.bytes.length,
    createdAt: new Date().toISOString(),
  });
  if (credentials === 'none' && warnings.length > 0) sayWarnings(input.label, warnings);
  return { ...created, url: url + formatFragment({ key: sealed?.key }) };
}

/** Why piped text should not lie on a disk. Null if it may. */
async function reasonNotToKeep(site: Site, flags: PasteFlags, error: unknown) {
  if (error instanceof Failure && error.exit === 'credential')
    return 'it seems to hold a credential.';
  if (!allowedBy(flags).draftable) return 'the paste was to be protected.';
  const visibility = await visibilityOf(site, flags);
  if (visibility === null) {
    return "your account's default visibility is unknown, and may be private. With --visibility unlisted, it would be kept.";
  }
  return allowedBy({ ...flags, visibility }).draftable
    ? null
    : `your account's default visibility is ${visibility}.`;
}

/** Piped text is kept for another try where that is safe, and the user is told either way. */
async function explain(site: Site, input: Input, flags: PasteFlags, cause: unknown) {
  const isSecret = cause instanceof Refusal && cause.code === 'secret_detected';
  if (isSecret) say(cause.message);
  const error = isSecret ? notPasted() : cause;
  if (input.canBeReread) return error;

  const reason = await reasonNotToKeep(site, flags, error);
  if (reason === null) keepAside(input.label, 'unsent', input.bytes);
  else say(`${input.label} was not kept on this machine, because ${reason}`);
  return error;
}

export async function paste(files: string[], flags: PasteFlags): Promise<void> {
  if (flags.raw && (flags.encrypt || !allowedBy(flags).openedByLink)) {
    throw new Failure(
      'A raw link does not open a private, password, burn or encrypted paste. Drop --raw.',
      'usage',
    );
  }
  const site = Site.chosen(flags);
  files.forEach(checkFile);
  if (flags.password) requirePasswordSource();

  let password: string | null = null;
  for (const file of files.length > 0 ? files : [STANDARD_INPUT]) {
    const input = await readInput(file);
    // After the input, since the command that feeds the pipe may itself be using the terminal.
    if (flags.password) password ??= await pastePassword({ isNew: true });
    const created = await pasteOne(site, input, flags, password).catch(async (error: unknown) => {
      throw await explain(site, input, flags, error);
    });
    console.log(
      flags.json ? printableJson(created) : printable(flags.raw ? created.rawUrl : created.url),
    );
  }
}
