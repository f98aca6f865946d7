/** Its codes do more than set colours: they move the cursor, erase, or hold a string that is not shown. */
export const mayHideText = (text: string) => /\x1b(?!\[[\d;:]*m)|\r[^\r\n]|\x08/.test(text);
