/** With no `<` in it, no text can end its script or open a comment in it. */
export const scriptJson = (value: unknown) => JSON.stringify(value).replaceAll('<', '\\u003c');
