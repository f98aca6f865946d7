/** Pages on plain HTTP have no Clipboard API, but may still fill in a copy that they start. */
function copyByCommand(text: string): boolean {
  let copied = false;
  const fill = (event: ClipboardEvent) => {
    event.clipboardData?.setData('text/plain', text);
    event.preventDefault();
    event.stopImmediatePropagation();
    copied = true;
  };
  window.addEventListener('copy', fill, true);
  const allowed = document.execCommand('copy');
  window.removeEventListener('copy', fill, true);
  return allowed && copied;
}

async function copyNow(text: string): Promise<boolean> {
  try {
    await navigator.clipboard.writeText(text);
    return true;
  } catch {
    return copyByCommand(text);
  }
}

/** Safari copies after an await only through an item that was made during the click or key press. */
async function copyWhenReady(text: Promise<string>): Promise<boolean> {
  const blob = text.then((ready) => new Blob([ready], { type: 'text/plain' }));
  // A browser that refuses at once never looks at it.
  blob.catch(() => {});
  try {
    await navigator.clipboard.write([new ClipboardItem({ 'text/plain': blob })]);
    return true;
  } catch {
    return copyNow(await text);
  }
}

/**
 * Call it during a click or key press, with a promise if the text is still to come. False when the
 * browser refused. If the promise rejects then so does this, and the clipboard stays as it was.
 */
export function copyText(text: string | Promise<string>): Promise<boolean> {
  return typeof text === 'string' ? copyNow(text) : copyWhenReady(text);
}
