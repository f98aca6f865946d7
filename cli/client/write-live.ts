// Sends a backlog to a live paste. Every append names its offset, so it is safe to send again.
import { randomUUID } from 'node:crypto';
import { setTimeout as sleep } from 'node:timers/promises';
import type { PasteMetadata, StartedStream, StreamSize } from '@/lib/shared/api/api-types';
import { MINUTE, SECOND } from '@/lib/shared/units/duration';
import { MIB } from '@/lib/shared/units/size';
import type { Backlog } from './backlog';
import { chosenOptions, type NewPaste } from './create';
import { persist } from './persist';
import { passwordHeader, type Site, tokenHeader } from './site';

const APPEND_EVERY_MS = SECOND / 2;
const KEEP_OPEN_EVERY_MS = MINUTE;
const MOST_BYTES_AT_ONCE = MIB;
const SILENCE_MS = 20 * SECOND;
/** Once the input has ended, each of `--retries` stands for this much more trying. */
const PATIENCE_MS = { toStart: 2 * SECOND, toFinish: 30 * SECOND };

export class LiveWriter {
  /** How many bytes the server has acknowledged. */
  sent = 0;
  private readonly once: Site;

  constructor(
    private readonly site: Site,
    private readonly backlog: Backlog,
  ) {
    this.once = site.withoutRetries();
  }

  async start(paste: Pick<NewPaste, 'options' | 'password'>): Promise<StartedStream> {
    const path = `streams?${new URLSearchParams(chosenOptions(paste))}`;
    const headers = { 'Idempotency-Key': randomUUID(), ...passwordHeader(paste.password) };
    const started = await this.post<StartedStream>('maxBytes', path, headers, 'toStart');
    this.backlog.limitTo(started.maxBytes);
    return started;
  }

  async appendAll({ id, deleteToken }: StartedStream): Promise<void> {
    const { backlog } = this;
    for (;;) {
      await backlog.beyond(this.sent, KEEP_OPEN_EVERY_MS);
      if (backlog.isComplete && this.sent === backlog.size) return;
      const nextAt = performance.now() + APPEND_EVERY_MS;
      const body = backlog.bytes.subarray(this.sent, this.sent + MOST_BYTES_AT_ONCE);
      const path = `streams/${id}?offset=${this.sent}`;
      await this.post<StreamSize>('size', path, tokenHeader(deleteToken), 'toFinish', body);
      this.sent += body.length;
      if (!backlog.isComplete && body.length < MOST_BYTES_AT_ONCE)
        await sleep(Math.max(0, nextAt - performance.now()));
    }
  }

  seal({ id, deleteToken }: StartedStream): Promise<PasteMetadata> {
    return this.post('id', `streams/${id}/end`, tokenHeader(deleteToken), 'toFinish');
  }

  private post<Reply>(
    member: keyof Reply,
    path: string,
    headers: Record<string, string>,
    patience: keyof typeof PATIENCE_MS,
    body?: Uint8Array,
  ): Promise<Reply> {
    const call = { method: 'POST', headers, body, silenceMs: SILENCE_MS, isQuiet: true };
    return persist(
      () => this.once.json<Reply>(member, path, call),
      (failingSince) =>
        performance.now() - Math.max(failingSince, this.backlog.endedAt ?? Infinity) >=
        this.site.retries * PATIENCE_MS[patience],
    );
  }
}
