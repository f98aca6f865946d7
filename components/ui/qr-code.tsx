import { encode } from 'uqr';

/** The largest code holds no more. A link is all ASCII. */
const MOST_BYTES = 2331;

/** Always dark on light, whatever the theme: many scanners read nothing else. */
export function QrCode({ text, className }: { text: string; className?: string }) {
  if (text.length > MOST_BYTES) return null;
  const { size, data } = encode(text, { ecc: 'M', border: 3 });
  const modules = data.flatMap((row, y) =>
    row.flatMap((dark, x) => (dark ? `M${x} ${y}h1v1h-1z` : [])),
  );
  return (
    <svg
      role="img"
      aria-label="QR code of the link"
      viewBox={`0 0 ${size} ${size}`}
      shapeRendering="crispEdges"
      className={className}
    >
      <rect width={size} height={size} fill="#fff" />
      <path d={modules.join('')} fill="#000" />
    </svg>
  );
}
