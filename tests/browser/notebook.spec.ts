import { metadata, openEditor, openFile, save, setOptions, textBox } from './editor-page';
import { expect, expectAccessible, test } from './fixtures';
import { button, download, fileList, line, untilRead, view } from './viewer-page';

const PIXEL = 'R0lGODlhAQABAAAAACH5BAEAAAAALAAAAAABAAEAAAICRAEAOw==';
const RUN = 'top.ran = true';
const AWAY = 'https://tracker.example/a';

const shows = (data) => ({ output_type: 'display_data', data });
const code = (source, ...outputs) => ({ cell_type: 'code', execution_count: 7, source, outputs });

const NOTEBOOK = JSON.stringify({
  cells: [
    {
      cell_type: 'markdown',
      source: `# Sales\n[On](#Last-Cell), $x^2$ ![dot](attachment:a.gif) ![far](${AWAY})`,
      attachments: { 'a.gif': { 'image/gif': PIXEL } },
    },
    code(
      'def total(): pass',
      { output_type: 'stream', name: 'stderr', text: ['10%\r', '100%\n'] },
      { output_type: 'error', traceback: [`\x1b[31mKeyError\x1b[0m <img src=${AWAY}>`] },
      shows({
        'text/html': `<style>@import "${AWAY}"; body { display: none }</style>
          <table class="dataframe" background="${AWAY}" style="position: fixed">
          <tr><th></th><th>city</th></tr><tr><th>0</th><td onclick="${RUN}">Oslo</td></tr></table>
          <img src="${AWAY}" onerror="${RUN}"><a href="javascript:${RUN}">go</a>
          <base href="${AWAY}"><link rel="stylesheet" href="${AWAY}"><script>${RUN}</script>
          <iframe srcdoc="<script>${RUN}</script>"></iframe><form action="${AWAY}"></form>`,
      }),
      shows({
        'text/plain': 'plot',
        'image/svg+xml': `<svg xmlns="http://www.w3.org/2000/svg" width="40" height="40" onload="${RUN}">
          <style>rect { fill: red }</style><script>${RUN}</script><image href="${AWAY}"/>
          <rect width="9" height="9" style="stroke: blue"/></svg>`,
      }),
      shows({ 'text/latex': `$\\href{javascript:${RUN}}{a}$` }),
      shows({ 'application/javascript': RUN }),
    ),
    ...Array(120).fill(code('')),
    { cell_type: 'markdown', source: '## Last Cell' },
  ],
  nbformat: 4,
});

test('a notebook shows its cells and outputs, all inert', async ({ page, createPaste, server }) => {
  const paste = await createPaste(NOTEBOOK);
  expect((await metadata(server, paste.id)).syntax).toBe('json');
  await view(page, paste.url);
  const notebook = page.getByRole('region', { name: 'Notebook' });
  await expect(notebook).toHaveAttribute('aria-busy', 'false');
  await expect(notebook.getByText('In [7]').first()).toBeVisible();
  await expect(notebook.locator('.t-keyword').first()).toHaveText('def');
  await expect(notebook.locator('.katex')).toHaveCount(1);
  await expect(notebook.locator('[data-tone]')).toHaveText(['100%', `KeyError <img src=${AWAY}>`]);
  await expect(notebook.locator('.ink-1')).toHaveText('KeyError');
  await expect(notebook.getByAltText('dot')).toHaveJSProperty('naturalWidth', 1);
  await expect(notebook.getByAltText('plot')).toHaveJSProperty('naturalWidth', 40);
  await expect(notebook.getByText('Interactive content is not shown')).toHaveCount(1);

  await notebook.getByRole('cell', { name: 'Oslo' }).click();
  await notebook.getByText('go', { exact: true }).click();
  const forbidden = 'script, style, link, base, iframe, form, svg, [src^=http], [href^=javascript]';
  await expect(notebook.locator(`${forbidden}, table[style], [background]`)).toHaveCount(0);
  expect(await page.evaluate(() => window.ran)).toBeUndefined();
  await expectAccessible(page);

  await notebook.getByRole('link', { name: 'On', exact: true }).click();
  await expect(page.getByRole('heading', { name: 'Last Cell' })).toBeInViewport();
  await button(page, 'Source').click();
  await expect(line(page, 1)).toContainText('{"cells"');

  const saved = await download(page, () => button(page, 'Download').click());
  expect([saved.name, `${saved.bytes}`]).toEqual([`${paste.id}.ipynb`, NOTEBOOK]);
});

test('the editor previews each of its files, and keeps the text as it was', async ({ page }) => {
  await page.setViewportSize({ width: 360, height: 640 });
  await openEditor(page);
  await expect(button(page, 'Preview')).toHaveCount(0);
  await openFile(page, 'README.md', '# Notes\n[sales](n.ipynb)');
  await textBox(page).press('End');
  await page.keyboard.type(' of today');
  await button(page, 'Preview').click();
  const preview = page.getByRole('region', { name: 'Preview' });
  await expect(preview.getByRole('heading')).toHaveText('Notes of today');
  await expectAccessible(page);
  await page.keyboard.press('Escape');
  await page.keyboard.type('!');
  await expect(page.locator('.cm-line').first()).toHaveText('# Notes of today!');
  await expect(async () => {
    await page.keyboard.press('Control+z');
    expect(await page.locator('.cm-line').first().textContent()).toBe('# Notes');
  }).toPass({ intervals: [0] });

  await button(page, 'Add file').click();
  const chooser = page.waitForEvent('filechooser');
  await button(page, 'Open file').click();
  const files = { 'n.ipynb': NOTEBOOK, 'cut.ipynb': '{"cells": [' };
  await (
    await chooser
  ).setFiles(
    Object.entries(files).map(([name, text]) => {
      return { name, mimeType: 'text/plain', buffer: Buffer.from(text) };
    }),
  );
  await fileList(page).getByText('cut.ipynb').click();
  await button(page, 'Preview').click();
  await expect(preview).toContainText('not valid JSON: its end is missing');
  await fileList(page).getByText('README.md').click();
  await preview.getByRole('link', { name: 'sales' }).click();
  await expect(preview.getByRole('cell', { name: 'Oslo' })).toBeVisible();

  await setOptions(page, { encrypt: true });
  await save(page);
  await untilRead(page);
  await page.getByRole('link', { name: 'sales' }).click();
  await expect(page.getByRole('cell', { name: 'Oslo' })).toBeVisible();
});
