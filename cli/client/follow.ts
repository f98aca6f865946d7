// `pastewell --follow`. Whatever becomes of the paste, the input is read and passed on to its end.
import { once } from 'node:events';
import type { StartedStream } from '@/lib/shared/api/api-types';
import { formatSize, MIB } from '@/lib/shared/units/size';
import { Failure } from '../failure';
import { Backlog } from './backlog';
import type { SingleInput } from './inputs';
import { interruptibleInput } from './interrupt';
import type { Job } from './paste';
import { Refusal } from './refusal';
import { remember } from './remembered';
import { screenInto } from './screen-live';
import { pastePassword, printableJson, say } from './terminal';
import { LiveWriter } from './write-live';

/** The most that MAX_PASTE_BYTES can be. */
const MOST_BYTES = 100 * MIB;
/** Past this, a reader of the output that has stopped holds up the input, as in any pipeline. */
const MOST_UNREAD_BYTES = 64 * MIB;

async function passThrough(backlog: Backlog, flags: Job['flags']): Promise<void> {
  const screened = screenInto(backlog, flags);
  const { stdin, stdout, stderr } = process;
  const { chunks } = interruptibleInput(['SIGINT', 'SIGTERM', 'SIGHUP'], (signal) => {
    const wasTyped = signal === 'SIGINT' && stderr.isTTY;
    if (wasTyped && stdin.readableEnded) say('Still sending. Press Ctrl+C again to give up.');
    screened.end();
    // The program has had the Ctrl+C too, and a closed pipe would kill it while it cleans up.
    if (!wasTyped || stdin.isTTY) stdin.destroy();
  });
  try {
    for await (const chunk of chunks) {
      if (stdout.writable && !stdout.errored) stdout.write(chunk);
      screened.add(chunk);
      if (stdout.writable && stdout.writableLength > MOST_UNREAD_BYTES)
        await once(stdout, 'drain').catch(() => {});
    }
  } finally {
    screened.end();
  }
}

/** The output waits meanwhile, so that it does not run through the question. */
async function askForPassword(): Promise<string> {
  process.stdout.cork();
  return pastePassword({ isNew: true }).finally(() => process.stdout.uncork());
}

function overLimit({ maxBytes }: StartedStream, { site }: Job): Failure {
  const more = site.token === undefined ? ' An account may send more: run pastewell login.' : '';
  return new Failure(
    `The paste reached its limit of ${formatSize(maxBytes)}, and was sealed without the rest.${more}`,
  );
}

/** On the word of the site itself, and not of a proxy. */
const saysGone = (error: unknown) =>
  error instanceof Refusal && error.exit === 'missing' && error.code !== undefined;

interface Hooks {
  /** Whether its title may be kept on this machine. */
  isDraftable(): Promise<boolean>;
  /** Keeps an input that was not sent, where that is safe, and gives the error to report. */
  explain(input: SingleInput, error: unknown): Promise<unknown>;
}

export async function follow(job: Job, hooks: Hooks): Promise<void> {
  const { site, flags } = job;
  const { expires, visibility, forkOf, title = null, syntax, charset } = flags;
  const backlog = new Backlog(MOST_BYTES);
  const writer = new LiveWriter(site, backlog);
  const reading = passThrough(backlog, flags);
  reading.catch(() => {});
  let started: StartedStream | undefined;
  let note = () => {};

  async function send(): Promise<void> {
    const password = flags.password ? await askForPassword() : null;
    const options = { expires, visibility, forkOf, title, syntax, charset };
    const stream = (started = await writer.start({ options, password }));
    const { id, url, deleteToken, expiresAt } = stream;
    say(flags.json ? printableJson(stream) : `Live at ${url}`);
    const kept = title !== null && (await hooks.isDraftable()) ? title : null;
    const record = { id, url, deleteToken, expiresAt, server: site.origin, title: kept };
    const createdAt = new Date().toISOString();
    (note = () => remember({ ...record, createdAt, size: writer.sent }))();

    await writer.appendAll(stream).catch(async (error: unknown) => {
      // Its readers would otherwise wait ten minutes for more.
      if (error instanceof Refusal && error.status < 500) await writer.seal(stream).catch(() => {});
      throw error;
    });
    await writer.seal(stream);
    if (backlog.isOverLimit) throw overLimit(stream, job);
  }

  function sayWhatWasSent(): void {
    if (!started) return;
    const { sent } = writer;
    const isAll = sent === backlog.size && backlog.endedAt !== null && !backlog.isOverLimit;
    const part = sent === 0 ? 'None' : `The first ${formatSize(sent)}`;
    say(`${isAll ? 'All' : part} of the input reached ${started.url}`);
  }

  // A second Ctrl+C exits at once.
  process.once('exit', sayWhatWasSent);
  const failure = await send().then(
    () => null,
    (error: unknown) => ({ error }),
  );
  process.off('exit', sayWhatWasSent);
  const isGone = started !== undefined && saysGone(failure?.error);
  if (!isGone) note();
  if (!failure) {
    say(`Sealed: ${started?.url}`);
    return reading;
  }

  const { error } = failure;
  if (error instanceof Failure && backlog.endedAt === null)
    say(`${error.message} The output is still passed through.`);
  await reading;
  if (!isGone) sayWhatWasSent();
  if (isGone || backlog.isOverLimit || writer.sent === backlog.size) throw error;
  const { bytes, size } = backlog;
  const input = { label: 'The input', title, fileName: null, bytes, size, canBeReread: false };
  throw await hooks.explain(input, error);
}
