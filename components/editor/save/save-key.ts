/** On a keyboard with no Latin letters, the key in the place of S stands for it. */
export function isSaveKey({
  key,
  code,
  ctrlKey,
  metaKey,
  altKey,
  shiftKey,
}: KeyboardEvent): boolean {
  if (!(ctrlKey || metaKey) || altKey || shiftKey) return false;
  return /^(?:Enter|s)$/i.test(key) || (code === 'KeyS' && !/^[ -~]$/.test(key));
}

export const commandKey = () => (/Mac|iPhone|iPad/.test(navigator.userAgent) ? '⌘' : 'Ctrl+');
