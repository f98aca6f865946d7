// Sealing gives a live paste the one gzipped body that any other has.
import { collected } from '@/lib/infra/async/byte-streams';
import type { OutboxEvent, Paste } from '@/lib/infra/db/database';
import type { FollowUp } from '@/lib/infra/db/queries/outbox';
import { pasteRef } from '@/lib/infra/log/log-safety';
import { PLAIN_TEXT } from '@/lib/shared/languages/languages';
import { eraseChunks } from '../body/chunks';
import { isWanted } from '../body/copies';
import { streamBody } from '../body/read';
import { isUnsealed, streamOf } from '../body/stream';
import { discardBody, packBody, putBody } from '../body/write';
import { classify } from '../inspect-content';
import { hashOf } from '../inspect-sent';
import type { PasteServices } from '../services';
import { noteRow } from '../spread-change';

/** What it would be if it were sealed as this row has it. */
export async function sealedForm(services: PasteServices, paste: Paste) {
  const bytes = await collected(await streamBody(services, paste, { uncached: true }));
  const named = streamOf(paste).guessesCharset ? null : paste.charset;
  const found = classify(bytes, { ...paste, charset: named });
  // Without an account it can only be text, and its bytes can no longer be refused.
  const content =
    found.charset === null && paste.ownerId === null
      ? { charset: paste.charset, imageType: null, syntax: paste.syntax ?? PLAIN_TEXT }
      : found;
  const { packed } = await packBody({ bytes }, content.imageType === null);
  return { packed, facts: { ...content, sha256: await hashOf(bytes) } };
}

async function sealRow(services: PasteServices, paste: Paste): Promise<Paste | null> {
  const { db, cache, log, stores } = services;
  const { id, size } = paste;
  const { packed, facts } = await sealedForm(services, paste);
  // A takedown can be undone, and the paste then has its first expiry again.
  const expiresAt = paste.takedownReason === null ? paste.expiresAt : paste.priorExpiresAt;
  const lifeMs = (expiresAt?.getTime() ?? Infinity) - paste.createdAt.getTime();
  const body = await putBody(services, { id, lifeMs, size }, packed);
  const current = await db
    .sealPaste(paste, { ...body, ...facts }, new Date(services.now()), stores.replica !== null)
    .catch((error: unknown) => {
      // The commit may have gone through all the same.
      cache.forget(id);
      throw error;
    });
  await noteRow(services, paste, current);
  if (current?.bodyKey === body.bodyKey)
    log.info({ paste: pasteRef(id), bytes: size }, 'Live paste sealed');
  else await discardBody(services, body.bodyKey);
  return current;
}

/** One that has expired or been taken down is sealed too, since that can be undone. */
export function sealPaste(services: PasteServices, { id }: Paste): Promise<Paste> {
  const { sealing, sealTurns } = services.pastes;
  return sealing.run(id, async () => {
    let [paste = null] = await services.db.findPastes([id]);
    while (paste && isUnsealed(paste) && isWanted(paste))
      paste = await sealTurns(sealRow, services, paste);
    if (!paste) throw new Error('A live paste has lost its row.');
    return paste;
  });
}

const isDue = ({ now }: PasteServices, paste: Paste) =>
  isUnsealed(paste) && paste.sealAt.getTime() <= now();

/** For whoever meets it before its job does. The primary has the last word, as it knows the last call. */
export async function sealIfDue(services: PasteServices, paste: Paste): Promise<Paste> {
  if (!isDue(services, paste) || services.config.readOnly) return paste;
  const [current = paste] = await services.db.findPastes([paste.id]);
  return isDue(services, current) ? sealPaste(services, current) : current;
}

/** The job behind `paste.live`. */
export async function sealOnTime(
  services: PasteServices,
  { subjectId }: OutboxEvent,
): Promise<FollowUp | void> {
  const [row] = await services.db.findPastes([subjectId]);
  const paste = row && (await sealIfDue(services, row));
  if (paste && isUnsealed(paste) && isWanted(paste))
    return { topic: 'paste.live', afterMs: paste.sealAt.getTime() - services.now() };
}

/** Part of the job behind `paste.sealed`. */
export async function eraseSealedChunks(services: PasteServices, { subjectId }: OutboxEvent) {
  const [paste] = await services.db.findPastes([subjectId]);
  if (!paste?.stream || isUnsealed(paste)) return;
  if (!(await eraseChunks(services, paste))) throw new Error('A chunk could not be erased.');
  await services.db.forgetStream(paste.id);
}
