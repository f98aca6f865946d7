/** For an editor that was opened by one account and is saved under another. Null stands for none. */
export function describeSessionChange(before: string | null, now: string | null): string {
  if (now === null) return `You are no longer signed in as ${before}.`;
  return before === null
    ? `This browser has signed in as ${now} since you opened the editor.`
    : `This browser is now signed in as ${now}, not ${before}.`;
}
