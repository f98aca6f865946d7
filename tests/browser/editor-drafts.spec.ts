import { signUp } from './editor-account';
import { browserStorage, openEditor, save, setOptions, textBox, untilEditing } from './editor-page';
import { expect, test } from './fixtures';

async function typeDraft(page, text) {
  await openEditor(page);
  await page.keyboard.type(text);
  await expect(page.getByText('Draft kept')).toBeVisible();
}

test('a draft outlives a reload straight after a keystroke, and ends when saved', async ({
  page,
}) => {
  await typeDraft(page, 'half a');
  await page.getByLabel('Title').fill('notes');
  await page.getByLabel('Expiry').selectOption('1d');
  await textBox(page).press('End');
  await page.keyboard.type(' thought');
  await page.reload();
  await expect(textBox(page)).toHaveText('half a thought');
  await expect(page.getByLabel('Title')).toHaveValue('notes');
  await expect(page.getByLabel('Expiry')).toHaveValue('1d');

  await save(page);
  expect(await browserStorage(page)).not.toContain('half a');
});

test('two tabs keep a draft each, and a closed tab’s is offered to the next', async ({
  page,
  context,
}) => {
  const other = await context.newPage();
  await typeDraft(page, 'first tab');
  await typeDraft(other, 'second tab');
  await expect(other.getByText('You left a draft')).toBeHidden();
  await Promise.all([page.reload(), other.reload()]);
  await expect(textBox(page)).toHaveText('first tab');
  await expect(textBox(other)).toHaveText('second tab');

  await other.close();
  await expect
    .poll(() => page.evaluate(async () => (await navigator.locks.query()).held.length))
    .toBe(1);
  const next = await context.newPage();
  await openEditor(next);
  await expect(next.getByText('You left a draft')).toContainText('second tab');
  await next.getByRole('button', { name: 'Restore' }).click();
  await expect(textBox(next)).toHaveText('second tab');

  await page.getByRole('button', { name: 'Discard it' }).click();
  await expect.poll(() => browserStorage(page)).not.toContain('first tab');
});

test('choosing burn, encryption or a password erases the draft', async ({ page }) => {
  async function expectErased(protection) {
    await expect.poll(() => browserStorage(page)).toContain('marmalade');
    await setOptions(page, protection);
    await expect(page.getByText('No draft is kept')).toBeVisible();
    await expect.poll(() => browserStorage(page)).not.toContain('marmalade');
  }
  await typeDraft(page, 'marmalade');
  for (const option of ['burn', 'encrypt']) {
    await expectErased({ [option]: true });
    await setOptions(page, { [option]: false });
  }
  await expectErased({ password: 'hunter2' });

  const asked = [];
  page.on('dialog', (dialog) => (asked.push(dialog.type()), dialog.accept()));
  await page.reload();
  await untilEditing(page);
  expect(asked).toEqual(['beforeunload']);
  expect(await browserStorage(page)).not.toMatch(/marmalade|hunter2/);
});

test('a left draft is restored beside new text, and never over it', async ({ page, context }) => {
  const closed = await context.newPage();
  await typeDraft(closed, 'the old text');
  await closed.getByLabel('Expiry').selectOption('never');
  await expect.poll(() => browserStorage(closed)).toContain('never');
  await closed.close();
  await expect(async () => {
    await openEditor(page);
    await expect(page.getByText('You left a draft')).toBeVisible({ timeout: 2000 });
  }).toPass();

  await page.keyboard.type('the new text');
  await page.getByLabel('Expiry').selectOption('10m');
  const [tab] = await Promise.all([
    context.waitForEvent('page'),
    page.getByRole('link', { name: 'Restore in a new tab' }).click(),
  ]);
  await expect(textBox(tab)).toHaveText('the old text');
  await expect(tab.getByLabel('Expiry')).toHaveValue('never');
  await expect(tab).toHaveURL('/');
  await expect(textBox(page)).toHaveText('the new text');
  await expect(page.getByLabel('Expiry')).toHaveValue('10m');

  await expect(tab.getByText('Draft kept')).toBeVisible();
  await page.getByRole('button', { name: 'Discard' }).click();
  await expect(page.getByText('You left a draft')).toBeHidden();
  await tab.reload();
  await expect(textBox(tab)).toHaveText('the old text');
});

test('a draft is not put under a preset, and none goes to or from a request link', async ({
  page,
  server,
}) => {
  const { api } = await signUp(page, server);
  const { url } = await api('POST', '/requests', { title: 'Log' });
  await typeDraft(page, 'my own');
  await openEditor(page, '/?visibility=public');
  await expect(page.getByText('You left a draft')).toContainText('my own');
  await expect(page.getByRole('meter')).toHaveAttribute('aria-valuenow', '0');

  await openEditor(page, url);
  await page.keyboard.type('for them');
  await expect(page.getByText('No draft is kept')).toBeVisible();
  await expect(textBox(page)).toHaveText('for them');
  await expect(page.getByText('You left a draft')).toBeHidden();
  await page.keyboard.press('Control+s');
  await expect(page.getByRole('heading', { name: 'Sent to' })).toBeVisible();
  expect(await browserStorage(page)).not.toContain('for them');
  await openEditor(page);
  await expect(textBox(page)).toHaveText('my own');
});
