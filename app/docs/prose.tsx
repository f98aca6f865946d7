// Shows the Markdown that descriptions are written in (lib/http/openapi/prose.ts).

const CODE_OR_LINK = /(`[^`]+`|\[[^\]]+\]\(#[\w-]+\))/;

function inline(text: string) {
  return text.split(CODE_OR_LINK).map((part, at) => {
    if (at % 2 === 0) return part;
    if (part.startsWith('`')) return <code key={at}>{part.slice(1, -1)}</code>;
    const [words = '', href] = part.slice(1, -1).split('](');
    return (
      <a key={at} href={href}>
        {inline(words)}
      </a>
    );
  });
}

export function Prose({ text }: { text?: string }) {
  return text?.split('\n\n').map((block, at) =>
    block.startsWith('- ') ? (
      <ul key={at}>
        {block.split('\n').map((item, row) => (
          <li key={row}>{inline(item.slice(2))}</li>
        ))}
      </ul>
    ) : (
      <p key={at}>{inline(block)}</p>
    ),
  );
}
