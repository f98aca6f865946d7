import { expect, test } from 'vitest';
import { afterScroll, positionAt, TALLEST_PX } from './row-scroll';

const TALL = { rows: 100_000_000, view: 600 };
const START = { scrollTop: 0, top: 0 };

test('rows that fit scroll as they are', () => {
  const extent = { rows: 90_000, view: 600 };
  expect(afterScroll(START, 70_000, extent)).toEqual({ scrollTop: 70_000, top: 70_000 });
  expect(positionAt(Infinity, extent)).toEqual({ scrollTop: 89_400, top: 89_400 });
});

test('the scroll bar reaches every part of rows that do not fit, and the wheel skips none', () => {
  const last = TALLEST_PX - TALL.view;
  const end = afterScroll(START, last, TALL);
  expect(end).toEqual({ scrollTop: last, top: TALL.rows - TALL.view });
  expect(positionAt(Infinity, TALL)).toEqual(end);

  const middle = afterScroll(START, last / 2, TALL);
  expect(middle.top).toBe(end.top / 2);
  expect(positionAt(middle.top, TALL)).toEqual(middle);
  expect(afterScroll(middle, middle.scrollTop + 100, TALL).top).toBe(middle.top + 100);
  expect(positionAt(end.top - 5000, TALL).scrollTop).toBe(last - 5000);
  expect(afterScroll({ scrollTop: 50, top: 900 }, 0, TALL)).toEqual(START);
});
