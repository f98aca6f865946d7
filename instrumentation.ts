/** Under plain `next start` there is no server of ours to open the stores, so this does. */
export async function register(): Promise<void> {
  if (process.env.NEXT_RUNTIME !== 'nodejs') return;
  const { bootUnderNext } = await import('./server/boot-under-next');
  await bootUnderNext();
}
