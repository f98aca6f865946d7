import { Code, Eye } from 'lucide-react';
import { type RichView, type View, VIEW_NAMES } from '../views';

interface ViewSwitchProps {
  rich: RichView;
  view: View;
  onChange(view: View): void;
}

export function ViewSwitch({ rich, view, onChange }: ViewSwitchProps) {
  return (
    <div
      role="group"
      aria-label="View"
      className="flex shrink-0 rounded-lg bg-hover p-0.5 text-[13px] pointer-coarse:p-0 noscript:hidden"
    >
      {[rich, 'source' as const].map((option) => (
        <button
          key={option}
          type="button"
          aria-pressed={option === view}
          onClick={() => onChange(option)}
          className="h-7 cursor-pointer rounded-md border-transparent bg-clip-padding px-2 font-medium text-muted hover:text-ink aria-pressed:bg-page aria-pressed:text-ink sm:px-2.5 pointer-coarse:h-11 pointer-coarse:min-w-11 pointer-coarse:rounded-lg pointer-coarse:border-3 [&>svg]:mx-auto [&>svg]:size-4 sm:[&>svg]:hidden"
        >
          {option === 'source' ? <Code aria-hidden /> : <Eye aria-hidden />}
          <span className="max-sm:sr-only">{VIEW_NAMES[option]}</span>
        </button>
      ))}
    </div>
  );
}
