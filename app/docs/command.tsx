export function Command({ children }: { children: string }) {
  return (
    <pre className="rounded-md border border-line bg-bar p-3 font-mono text-[13px] wrap-anywhere whitespace-pre-wrap">
      {children}
    </pre>
  );
}
