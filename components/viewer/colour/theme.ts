import type { ThemeRegistration } from 'shiki/core';
import { TOKEN_KINDS, type TokenKind } from './token-kinds';

const SCOPES: Record<TokenKind, string> = {
  plain: `keyword.operator, meta.template.expression, meta.embedded, meta.interpolation,
    storage.modifier.import, storage.modifier.package, string variable`,
  comment: 'comment, punctuation.definition.comment, string.quoted.docstring, markup.quote',
  keyword: `keyword, storage, keyword.operator.new, keyword.operator.expression,
    keyword.operator.word, keyword.operator.logical.python, variable.language,
    punctuation.definition.template-expression, punctuation.definition.list.begin.markdown`,
  string: 'string, markup.inline.raw, markup.raw, markup.underline.link',
  constant: `constant, support.constant, variable.other.enummember, keyword.other.unit,
    entity.other.attribute-name,
    meta.diff.range, log.debug`,
  function:
    'entity.name.function, support.function, entity.name.command, meta.function-call.generic',
  type: `entity.name, entity.other.inherited-class, support.class, support.type,
    storage.type.java, variable.other.normal.shell`,
  tag: 'entity.name.tag, support.type.property-name',
  heading: 'markup.heading, entity.name.section, markup.bold, meta.diff.header',
  good: 'markup.inserted, log.info',
  warning: 'markup.changed, log.warning',
  bad: 'markup.deleted, invalid.illegal, log.error, log.exceptiontype',
};

/** Each "colour" here is only the number of a kind, so one pass serves both light and dark. */
const colourOf = (kind: number) => `#${String(kind).padStart(6, '0')}`;

export const kindOf = (colour = colourOf(0)) => Number(colour.slice(1));

export const THEME = {
  name: 'kinds',
  fg: colourOf(0),
  bg: '#ffffff',
  settings: TOKEN_KINDS.map((name, kind) => ({
    scope: SCOPES[name].split(/,\s+/),
    settings: { foreground: colourOf(kind) },
  })),
} satisfies ThemeRegistration;
