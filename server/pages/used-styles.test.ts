import { createElement } from 'react';
import { renderToString } from 'react-dom/server';
import { expect, test } from 'vitest';
import { namesIn } from './names-in';
import { usedStylesOf } from './used-styles';

const PAGE = renderToString(
  createElement(
    'div',
    { className: "row sm:gap-0.5 [&>svg]:size-4 after:content-['x']" },
    createElement('code', { title: '" class="in-title' }, '<table class="in-text">'),
  ),
);
const used = (sheet) => usedStylesOf(sheet)(namesIn(PAGE));

test.each([
  '.row{a:b}',
  '.row code:hover::before{a:b}',
  '.other,div>.row{a:b}',
  '*,:root,[hidden]{a:b}',
  '.row:not(.other){a:b}',
  ':is(.other,.row){a:b}',
  '.row:nth-child(odd){a:b}',
  '.sm\\:gap-0\\.5{a:b}',
  '.\\[\\&\\>svg\\]\\:size-4{a:b}',
  ".after\\:content-\\[\\'x\\'\\]{a:b}",
  '@layer first,second;',
  '@property --x{syntax:"*";inherits:false}',
  '@keyframes turn{to{a:b}}',
])('keeps %s', (sheet) => expect(used(sheet)).toBe(sheet));

test.each([
  '.other{a:b}',
  '.row.other,.other .row{a:b}',
  '.row table{a:b}',
  '.code,row{a:b}',
  '.in-text,.in-title{a:b}',
  '@media print{@supports (a:b){.other{a:b}}}',
  '@font-face{src:url(../media/mono.woff2)}',
  '/*# sourceMappingURL=sheet.css.map */',
])('leaves out %s', (sheet) => expect(used(sheet)).toBe(''));

test('keeps rules and layers in their order, and under their conditions', () => {
  const sheet = '@layer one{.other{a:1}}@layer two{@media print{.row{a:2}.other{a:3}code{a:4}}}';
  expect(used(sheet)).toBe('@layer one{}@layer two{@media print{.row{a:2}code{a:4}}}');
});

test('answers each page by its own names', () => {
  const styles = usedStylesOf('.one{a:1}.two{a:2}');
  const answers = ['one', 'two'].map((name) => styles(namesIn(`<p class="${name}">`)));
  expect(answers).toEqual(['.one{a:1}', '.two{a:2}']);
});
