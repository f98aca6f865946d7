// What a cell's text stands for. That decides its order and alignment, and never what is shown.

/** NaN for a text that is not such a value. */
type Reader = (cell: string) => number;

const LONGEST_VALUE = 64;

function numberReader(decimal: string, group: string): Reader {
  const whole = `\\d+|[1-9]\\d{0,2}(?:[${group}]\\d{2,3})*[${group}]\\d{3}`;
  const form = new RegExp(
    `^[-+]?(?:(?:${whole})(?:[${decimal}]\\d*)?|[${decimal}]\\d+)(?:e[-+]?\\d+)?$`,
    'i',
  );
  return (cell) => {
    if (cell.length > LONGEST_VALUE) return NaN;
    const bare = cell
      .replace(/\p{Sc}|%$|\s(?!\d)|(?<!\d)\s|(?<=\d)[\s'’](?=\d{3})/gu, '')
      .replace(/^\((.+)\)$|^(.+)-$|^−/, '-$1$2');
    return form.test(bare) ? Number(bare.replaceAll(group, '').replace(decimal, '.')) : NaN;
  };
}

const withPoint = numberReader('.', ',');
const withComma = numberReader(',', '.');

const DATE = /^(\d\d?)[./-](\d\d?)[./-](\d{4}|\d\d)(?:,? (\d\d?):(\d\d)(?::(\d\d))? ?([AP]M)?)?$/i;

function dateReader(isDayFirst: boolean): Reader {
  return (cell) => {
    const [, first, second, year, hour = 0, minute = 0, seconds = 0, half] = DATE.exec(cell) ?? [];
    const [day, month] = isDayFirst ? [first, second] : [second, first];
    if (!year || Number(month) > 12 || Number(day) > 31) return NaN;
    // Versions look like this.
    if (year.length === 2 && !/^\d\d\.\d\d\.|[/-]/.test(cell)) return NaN;
    const fullYear = Number(year) + (Number(year) < 69 ? 2000 : 0);
    const hours = half ? (Number(hour) % 12) + (/p/i.test(half) ? 12 : 0) : Number(hour);
    return Date.UTC(fullYear, Number(month) - 1, Number(day), hours, +minute, +seconds);
  };
}

const [dayFirst, monthFirst] = [dateReader(true), dateReader(false)];

const MONTH = '(?:jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec)[a-z]{0,6}';
const NAMED_DATE = new RegExp(`^(?:\\d\\d?[ -]${MONTH}|${MONTH} \\d\\d?),?[ -]\\d\\d`, 'i');
const withMonthName: Reader = (cell) => (NAMED_DATE.test(cell) ? Date.parse(cell) : NaN);

export const isNumber = (cell: string) => !isNaN(withPoint(cell)) || !isNaN(withComma(cell));

/** A number, a date or a time, which a column's name seldom is. */
export const isValue = (cell: string) => isNumber(cell) || /^\s*\d+[-/.:]\d+[-/.:]\d/.test(cell);

/**
 * The values of a column's distinct cells, in the one notation that fits most of them. Null for a
 * column of text, and for dates such as 01/02/2026 if none shows whether the day comes first.
 */
export function valuesOf(cells: string[], separator: string): Float64Array | null {
  const read = (reader: Reader) => {
    const values = new Float64Array(cells.length).map((_, at) => reader(cells[at] ?? ''));
    return { values, count: values.reduce((sum, value) => sum + (isNaN(value) ? 0 : 1), 0) };
  };
  // Spreadsheets separate with semicolons where the comma is the decimal mark.
  const [usual, other] = separator === ';' ? [withComma, withPoint] : [withPoint, withComma];
  const first = read(usual);
  const second = first.count < cells.length ? read(other) : first;
  const numbers = second.count > first.count ? second : first;
  if (numbers.count * 2 >= cells.length) return numbers.values;

  const named = read(withMonthName);
  if (named.count * 2 >= cells.length) return named.values;
  const [days, months] = [read(dayFirst), read(monthFirst)];
  const dates = months.count > days.count ? months : days;
  const isClear = days.count !== months.count || cells.some((cell) => /^\d+\.\d+\./.test(cell));
  return isClear && dates.count * 2 >= cells.length ? dates.values : null;
}
