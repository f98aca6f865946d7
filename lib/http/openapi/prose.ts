// Descriptions are Markdown, as OpenAPI expects. /docs shows only paragraphs, lists, code spans, and
// links to its own parts, such as [the upload](#reserveUpload).

export const paragraphs = (...blocks: (string | undefined)[]) =>
  blocks.filter(Boolean).join('\n\n');

export const bullets = (...items: string[]) => items.map((item) => `- ${item}`).join('\n');

export const codeList = (words: readonly string[]) => words.map((word) => `\`${word}\``).join(', ');
