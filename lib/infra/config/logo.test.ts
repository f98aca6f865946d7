import fs from 'node:fs';
import path from 'node:path';
import { afterAll, expect, test } from 'vitest';
import { remove, scratchFolder } from '@/tests/support/data-dir';
import { readLogo } from './logo';

const folder = scratchFolder();
afterAll(() => remove(folder));

/** The name never matches the contents, since it must not be what decides. */
function logoOf(contents: string | Buffer) {
  const file = path.join(folder, 'logo.bmp');
  fs.writeFileSync(file, contents);
  return readLogo(file);
}

const bytes = (text: string) => Buffer.from(text, 'latin1');
const svg = (attributes: string, inside = '') =>
  `<svg xmlns="http://www.w3.org/2000/svg" ${attributes}>${inside}</svg>`;

// Each is the start of an image of 60 by 20 pixels.
const PNG = bytes('\x89PNG\r\n\x1a\n\0\0\0\rIHDR\0\0\0\x3c\0\0\0\x14\x08\x06\0\0\0');
const GIF = bytes('GIF89a\x3c\0\x14\0\0\0\0');
const WEBP = bytes('RIFF\x16\0\0\0WEBPVP8X\n\0\0\0\0\0\0\0\x3b\0\0\x13\0\0');
const JPEG = bytes(
  '\xff\xd8\xff\xe0\0\x10JFIF\0\x01\x01\0\0\x01\0\x01\0\0\xff\xc0\0\x0b\x08\0\x14\0\x3c\x01\x01\x11\0',
);
const SVG = svg('viewBox="0 0 60 20"');
const EXPORTED = `\ufeff<?xml version="1.0"?>\r\n<!-- <b>${'x'.repeat(2000)} -->\r\n<!DOCTYPE svg>\r\n${SVG}`;

test.each([
  ['a PNG', 'image/png', PNG],
  ['a GIF', 'image/gif', GIF],
  ['a WebP', 'image/webp', WEBP],
  ['a JPEG', 'image/jpeg', JPEG],
  ['an SVG', 'image/svg+xml', SVG],
  ['an SVG with only a size', 'image/svg+xml', svg('width="6cm" height="20mm"')],
  ['an SVG that fills its place', 'image/svg+xml', svg('width="100%" viewBox="-5,-5,60,20"')],
  ['an exported SVG', 'image/svg+xml', EXPORTED],
  ['an SVG in UTF-16', 'image/svg+xml', Buffer.from(EXPORTED, 'utf16le')],
])('%s is known by its contents, and measured', (_name, type, contents) => {
  const logo = logoOf(contents);
  expect(logo).toMatchObject({ type, aspect: expect.closeTo(3, 1) });
  expect(Buffer.from(logo.bytes)).toEqual(Buffer.from(contents));
});

test('its version follows its bytes', () => {
  expect(logoOf(SVG).version).toBe(logoOf(SVG).version);
  expect(logoOf(`${SVG}\n`).version).not.toBe(logoOf(SVG).version);
});

test('an SVG with its own dark colours gets no light ground', () => {
  const adapts = svg('viewBox="0 0 1 1"', '<style>@media (prefers-color-scheme: dark) {}</style>');
  expect([logoOf(SVG).needsLightGround, logoOf(adapts).needsLightGround]).toEqual([true, false]);
});

test.each([
  ['an empty file', '', /not an image.*PNG, JPEG, WebP, GIF or SVG file of up to 256 KiB/],
  ['a web page', `<!doctype html><html>${SVG}</html>`, /not an image/],
  ['a PDF', `%PDF-1.7\n${SVG}`, /not an image/],
  ['half a PNG header', PNG.subarray(0, 12), /is damaged/],
  ['an SVG copied out of a page', '<svg viewBox="0 0 1 1"></svg>', /Add xmlns=/],
  ['an SVG of no size', svg('id="logo"'), /Add a viewBox/],
  ['a large file', Buffer.concat([PNG], 300 * 1024), /too large, at 300 KiB.*256 KiB/],
])('%s is refused with what to do', (_name, contents, expected) => {
  expect(() => logoOf(contents)).toThrow(expected);
});

test('a path that names no file is refused, and shown in full', () => {
  expect(() => readLogo('none.png')).toThrow(
    `SITE_LOGO: ${path.resolve('none.png')} does not exist`,
  );
  expect(() => readLogo(folder)).toThrow('is not a file');
  expect(() => readLogo('https://acme.test/logo.png')).toThrow('is a URL. Set it to the path');
});
