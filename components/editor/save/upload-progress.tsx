import { Button } from '../../ui/button';

interface UploadProgressProps {
  label: string;
  fraction: number;
  onStop(): void;
}

/** Fades in late, so that a save which takes a moment shows nothing. */
export function UploadProgress({ label, fraction, onStop }: UploadProgressProps) {
  const percent = Math.floor(fraction * 100);
  return (
    <div className="absolute top-3 left-1/2 z-[400] flex -translate-x-1/2 items-center gap-3 rounded-xl border border-line bg-raised py-1.5 pr-1.5 pl-4 shadow-lg transition-opacity delay-300 starting:opacity-0">
      <span role="status">{label}</span>
      <div
        role="progressbar"
        aria-label="Upload"
        aria-valuenow={percent}
        className="h-1.5 w-28 overflow-hidden rounded-full bg-line"
      >
        <div className="h-full bg-accent transition-[width]" style={{ width: `${percent}%` }} />
      </div>
      <span className="w-9 text-right text-muted tabular-nums">{percent}%</span>
      <Button variant="quiet" onClick={onStop}>
        Stop
      </Button>
    </div>
  );
}
