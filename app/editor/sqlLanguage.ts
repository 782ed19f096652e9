import type { languages } from 'monaco-editor/editor';

/** Fewer than Monaco's own SQL grammar has, which paints columns such as `level` as keywords. */
export const KEYWORDS = `
  ADD ALL ALTER AND ANTI ANY ARRAY AS ASC BETWEEN BIGINT BOOLEAN BY CASE CAST CHECK CONSTRAINT COPY
  CREATE CROSS CUBE CURRENT DATE DECIMAL DEFAULT DELETE DESC DISTINCT DOUBLE DROP ELSE END ESCAPE
  EXCEPT EXCLUDE EXISTS EXPLAIN FALSE FETCH FILTER FIRST FOLLOWING FOREIGN FROM FULL GROUP GROUPING
  GROUPS HAVING IF IGNORE ILIKE IN INNER INSERT INT INTEGER INTERSECT INTERVAL INTO IS JOIN KEY LAST
  LATERAL LEFT LIKE LIMIT NATURAL NOT NULLS NUMERIC OFFSET ON ONLY OR ORDER OUTER OVER PARTITION
  PRECEDING PRECISION PRIMARY QUALIFY RANGE RECURSIVE REFERENCES RIGHT ROLLUP ROW ROWS SELECT SEMI
  SET SETS SOME TABLE TEXT THEN TIMESTAMP TOP TRUE UNBOUNDED UNION UNIQUE UPDATE USING VALUES
  VARCHAR VIEW WHEN WHERE WINDOW WITH`
  .trim()
  .split(/\s+/);

export const SQL_CONFIGURATION: languages.LanguageConfiguration = {
  comments: { lineComment: '--', blockComment: ['/*', '*/'] },
  brackets: [
    ['(', ')'],
    ['[', ']'],
  ],
  colorizedBracketPairs: [],
};

export const SQL_TOKENS: languages.IMonarchLanguage = {
  ignoreCase: true,
  unicode: true,
  keywords: KEYWORDS,
  tokenizer: {
    root: [
      [/--.*/, 'comment'],
      [/\/\*/, 'comment', '@comment'],
      [/'/, 'string', '@string'],
      [/"[^"]*"|`[^`]*`/, 'identifier'],
      [/(?:null|unknown)\b/, 'null'],
      [/(?:\d+\.?\d*|\.\d+)(?:e[+-]?\d+)?/, 'number'],
      [/\.?[\p{L}_][\p{L}\d_$]*/u, { cases: { '@keywords': 'keyword', '@default': 'identifier' } }],
    ],
    comment: [
      [/\*\//, 'comment', '@pop'],
      [/\/\*/, 'comment', '@push'],
      [/[^*/]+|./, 'comment'],
    ],
    string: [
      [/[^']+/, 'string'],
      [/'/, 'string', '@pop'],
    ],
  },
};

/** SQL, with YAML's comments and a rule's fields around it. */
export const RULE_TOKENS: languages.IMonarchLanguage = {
  ...SQL_TOKENS,
  tokenPostfix: '.sql',
  tokenizer: {
    ...SQL_TOKENS.tokenizer,
    root: [
      [/^#.*/, 'comment'],
      [/\s+#.*/, 'comment'],
      [/^([\s-]*name:)(.*)/, ['field', 'identifier']],
      [/^[\s-]*(?:given|from|to|when):(?!:)/, 'field'],
      ...SQL_TOKENS.tokenizer.root,
    ],
  },
};
