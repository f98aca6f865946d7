// Which drafts are being worked on. Pages on plain HTTP have no locks, and ask each other instead.
const LOCK = 'pastewell:draft:';
const CHANNEL = 'pastewell:drafts';
const ROLL_CALL = 'who?';
const ANSWER_WAIT_MS = 200;

/** Tells other tabs that this draft is being worked on, until the returned function is called. */
export function holdDraft(id: string): () => void {
  if (!navigator.locks) {
    const channel = new BroadcastChannel(CHANNEL);
    channel.onmessage = ({ data }) => data === ROLL_CALL && channel.postMessage(id);
    return () => channel.close();
  }
  let release = () => {};
  const released = new Promise<void>((resolve) => (release = resolve));
  navigator.locks.request(LOCK + id, { mode: 'shared' }, () => released).catch(() => {});
  return release;
}

async function callRoll(): Promise<Set<string>> {
  const [channel, held] = [new BroadcastChannel(CHANNEL), new Set<string>()];
  channel.onmessage = ({ data }) => held.add(String(data));
  channel.postMessage(ROLL_CALL);
  await new Promise((resolve) => setTimeout(resolve, ANSWER_WAIT_MS));
  channel.close();
  return held;
}

/** `isComplete` is false where a tab that is busy or frozen may have been missed. */
export async function heldDrafts(): Promise<{ ids: Set<string>; isComplete: boolean }> {
  const locks = await navigator.locks?.query().catch(() => null);
  if (!locks) return { ids: await callRoll(), isComplete: false };
  const ids = new Set(locks.held?.map(({ name = '' }) => name.replace(LOCK, '')));
  return { ids, isComplete: true };
}
