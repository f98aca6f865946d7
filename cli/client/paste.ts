import type { Account } from '@/lib/shared/api/account-types';
import type { PasteMetadata, Visibility } from '@/lib/shared/api/api-types';
import { allowedFor } from '@/lib/shared/paste/audience';
import { listedName, openingLines } from '@/lib/shared/paste/listed-name';
import { formatFragment } from '@/lib/shared/paste/fragment';
import type { RedactionLevel } from '@/lib/shared/redaction/levels';
import { Failure } from '../failure';
import { type Choices, compose, startOf } from './compose';
import { create } from './create';
import { notPasted, sayWarnings, screen, type Screened } from './credential-question';
import { charsetOf, checkExists, checkFile, type Input } from './inputs';
import { isFolder, readInput, STANDARD_INPUT } from './inputs';
import type { Found } from './open';
import { keepAside } from './private-files';
import { isRefusal, Refusal } from './refusal';
import { remember } from './remembered';
import { conflict, findBase, sayDropped, startRevision } from './revise';
import { findRecipient, sendTo } from './send';
import { Site, type SiteOptions } from './site';
import { pastePassword, printable, printableJson, requirePasswordSource, say } from './terminal';

export interface PasteFlags extends SiteOptions, Choices {
  expires?: string;
  visibility?: Visibility;
  forkOf?: string;
  burn?: boolean;
  maxViews?: number;
  password?: boolean;
  bundle?: boolean;
  follow?: boolean;
  revise?: string;
  to?: string;
  deleteToken?: string;
  allowSecrets?: boolean;
  redact?: RedactionLevel;
  raw?: boolean;
}

const FOLLOWS_NO_FILE =
  '--follow reads standard input. For a file, run: tail -n +1 -f FILE | pastewell --follow';

const allowedBy = ({
  visibility = 'unlisted',
  burn = false,
  maxViews,
  password = false,
  encrypt = false,
  to,
}: PasteFlags) =>
  allowedFor({
    visibility: to === undefined ? visibility : 'private',
    burn: burn || maxViews !== undefined,
    passwordProtected: password,
    encrypted: encrypt,
  });

/** With no `--visibility`, an account's default applies, which only the server knows. Null if it does not say. */
async function visibilityOf(site: Site, flags: PasteFlags): Promise<Visibility | null> {
  if (flags.visibility || site.token === undefined) return flags.visibility ?? 'unlisted';
  return site
    .withoutRetries()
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

/** What a list would call it, if it has no title. */
async function nameOfContent(input: Input, named?: string): Promise<string | null> {
  if ('files' in input) return listedName({ title: null, files: input.files });
  const charset = (await charsetOf(input.bytes, named)) ?? 'utf-8';
  return listedName({ title: null, firstLines: openingLines(startOf(input.bytes, charset)) });
}

export interface Job {
  site: Site;
  flags: PasteFlags;
  password: string | null;
  /** The paste that it is a new version of. */
  base?: Found;
}

/** Only the site knows that it is closed to strangers, or what the account's default visibility is. */
async function sayIfRawIsClosed(site: Site, id: string): Promise<void> {
  const needsAccount = await site
    .withoutRetries()
    .json<PasteMetadata>('id', `pastes/${id}`, { method: 'GET' })
    .then(
      (paste) => allowedFor(paste).needsAccount,
      (error: unknown) => isRefusal(error, 401),
    );
  if (needsAccount)
    say('This paste needs an account to read, so its raw link works only with pastewell get.');
}

async function pasteOne(
  { input, credentials, redacted }: Screened,
  { site, flags, password, base }: Job,
) {
  const { expires, visibility, forkOf, burn, maxViews, encrypt } = flags;
  const revision = base && (await startRevision(base, flags));
  const { content, options, title, key } = await compose(input, flags, revision);
  // An account's list comes from the server, which has the first lines.
  const needsLines = !title?.trim() && site.token === undefined && credentials === 'none';
  const name = needsLines ? await nameOfContent(input, flags.charset) : listedName({ title });
  const keepsName = name !== null && (await isDraftable(site, flags));
  const allowSecrets = !encrypt && credentials === 'allowed';
  const created = await create(site, {
    content,
    options: {
      expires,
      visibility,
      forkOf,
      burn,
      maxViews,
      ...options,
      allowSecrets,
      revises: base?.id,
    },
    password,
    mayBeUpload: !base && !('files' in input),
    deleteToken: revision?.deleteToken,
  });

  const { id, url, deleteToken, expiresAt, warnings } = created;
  remember({
    ...{ id, url, deleteToken, expiresAt },
    server: site.origin,
    title: keepsName ? title : null,
    ...(keepsName && title === null && { firstLines: [name] }),
    size: input.size,
    createdAt: new Date().toISOString(),
    series: revision?.series,
    maxViews: burn ? 1 : maxViews,
  });
  if (revision) sayDropped(revision, input);
  if (credentials === 'none' && warnings.length > 0) sayWarnings(input.label, warnings);
  const result = { ...created, redacted, url: url + formatFragment({ key }) };
  console.log(
    flags.json ? printableJson(result) : printable(flags.raw ? result.rawUrl : result.url),
  );
  if (flags.raw) await sayIfRawIsClosed(site, id);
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
async function explain(input: Input, { site, flags, base }: Job, cause: unknown) {
  const isSecret = cause instanceof Refusal && cause.code === 'secret_detected';
  if (isSecret) say(cause.message);
  const latestId = cause instanceof Refusal && cause.latestId;
  const error = isSecret ? notPasted(flags) : base && latestId ? conflict(base, latestId) : cause;
  if (input.canBeReread || 'files' in input) return error;

  const reason = await reasonNotToKeep(site, flags, error);
  if (reason === null) keepAside(input.label, 'unsent', input.bytes);
  else say(`${input.label} was not kept on this machine, because ${reason}`);
  return error;
}

/** The paths of each paste. Any slip in them is found before the first is made. */
function groupsOf(paths: string[], flags: PasteFlags): string[][] {
  const { bundle, revise, deleteToken } = flags;
  const misuse =
    (flags.follow && paths.some((each) => each !== STANDARD_INPUT) && FOLLOWS_NO_FILE) ||
    (flags.follow &&
      flags.visibility === 'public' &&
      'A live paste cannot be public. Drop one option.') ||
    (flags.burn &&
      (flags.maxViews ?? 1) > 1 &&
      '--burn means one view. Drop it, or --max-views.') ||
    (bundle && paths.length === 0 && 'Name the files and folders after --bundle.') ||
    (revise && !bundle && paths.length > 1 && 'To make one version of these, add --bundle.') ||
    (deleteToken && !revise && '--delete-token goes with --revise, or after delete.');
  if (misuse) throw new Failure(misuse, 'usage');
  paths.forEach(bundle ? checkExists : checkFile);
  if (bundle) return [paths];
  return paths.length > 0 ? paths.map((each) => [each]) : [[STANDARD_INPUT]];
}

async function read(paths: string[], { bundle }: PasteFlags): Promise<Input> {
  const [first = STANDARD_INPUT] = paths;
  if (!bundle && !isFolder(first)) return readInput(first);
  return (await import('./bundle')).readBundle(paths);
}

export async function paste(paths: string[], typed: PasteFlags): Promise<void> {
  // A request link may take only one paste.
  const given = typed.to !== undefined && paths.length > 1 ? { ...typed, bundle: true } : typed;
  const groups = groupsOf(paths, given);
  const { base, flags } = given.revise
    ? await findBase(given.revise, given)
    : { base: undefined, flags: given };
  if (flags.raw && (flags.encrypt || !allowedBy(flags).openedByLink)) {
    throw new Failure(
      "A raw link does not open a private, members', password, view-limited or encrypted paste. Drop --raw.",
      'usage',
    );
  }
  const recipient = flags.to === undefined ? undefined : await findRecipient(flags.to, flags);
  const job: Job = {
    site: (base ?? recipient)?.site ?? Site.chosen(flags),
    flags,
    password: null,
    base,
  };
  if (flags.password) requirePasswordSource();
  if (flags.follow) {
    return (await import('./follow')).follow(job, {
      isDraftable: () => isDraftable(job.site, flags),
      explain: (input, error) => explain(input, job, error),
    });
  }

  if (!base && (flags.visibility === 'members' || flags.visibility === 'private'))
    job.site.requireLogin(`--visibility ${flags.visibility}`);

  for (const group of groups) {
    let input = await read(group, flags);
    // After the input, since the command that feeds the pipe may itself be using the terminal.
    if (flags.password && !base) job.password ??= await pastePassword({ isNew: true });
    await screen(input, flags)
      .then((screened) => {
        // If it fails, what is kept for another try is the masked text.
        input = screened.input;
        return recipient ? sendTo(recipient, screened, flags) : pasteOne(screened, job);
      })
      .catch(async (error: unknown) => {
        throw await explain(input, job, error);
      });
  }
}
