import { Info, Lightbulb, MessageSquareWarning, OctagonAlert, TriangleAlert } from 'lucide-react';
import type { ComponentProps } from 'react';

const KINDS = {
  note: ['Note', Info],
  tip: ['Tip', Lightbulb],
  important: ['Important', MessageSquareWarning],
  warning: ['Warning', TriangleAlert],
  caution: ['Caution', OctagonAlert],
} as const;

export function Alert({
  kind,
  dir,
  children,
}: ComponentProps<'div'> & { kind: keyof typeof KINDS }) {
  const [title, Icon] = KINDS[kind];
  return (
    <div dir={dir} className="alert" data-kind={kind}>
      <p className="alert-title">
        <Icon aria-hidden size={16} />
        {/* The author's words decide the direction, and not this one. */}
        <bdi>{title}</bdi>
      </p>
      {children}
    </div>
  );
}
