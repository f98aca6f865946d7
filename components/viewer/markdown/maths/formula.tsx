import type { Element } from 'hast';
import { toJsxRuntime } from 'hast-util-to-jsx-runtime';
import { memo } from 'react';
import { Fragment, jsx, jsxs } from 'react/jsx-runtime';
import 'katex/dist/katex.min.css';

interface FormulaProps {
  /** As `typesetter` packed it. */
  tree: string;
  isDisplayed?: boolean;
}

/** The page's CSP refuses KaTeX's style attributes, but not the same styles when React sets them. */
export const Formula = memo(function Formula({ tree, isDisplayed }: FormulaProps) {
  const options = { Fragment, jsx, jsxs, ignoreInvalidStyle: true };
  return (
    // It may scroll sideways, which a keyboard can do only to what it can focus.
    <span
      dir="ltr"
      className={isDisplayed ? 'displayed' : undefined}
      tabIndex={isDisplayed ? 0 : undefined}
    >
      {toJsxRuntime(JSON.parse(tree) as Element, options)}
    </span>
  );
});
