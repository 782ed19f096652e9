/** Markdown, and the markup of Jira and HTML that issue trackers allow. */

const LANGUAGE = /(?!(?:select|with|values|begin|commit|explain|from)\b)[\w+-]+/.source;

/** The mark that opens or closes a block of code. SQL may follow on the same line. */
export const FENCE = new RegExp(
  `^\\s*(?:> ?)*(?:(?:\`{3,}|~{3,})(?: ?${LANGUAGE}\\s*$|\\w*sql\\b)?` +
    '|\\{(?:code(?::[^}]*)?|noformat)\\}|(?:</?(?:pre|code)\\b[^>]*>)+)',
  'i',
);

export const HEADING =
  /^\s*(?:#{2,6}\s|\*\*\S.*\*\*|h[1-6]\.\s|<!--|<\/?(?:details|summary|p|br)\b)/;

/** A bullet, a number or a short label, such as `2.` or `**Query:**`, that may stand before SQL. */
export const LEAD_IN =
  /^\s*(?:(?:[-*•]|\d{1,2}[.)])\s+)?(?:[*_]*[\p{L}][\p{L}\d ,'()-]{0,80}[*_]*[:：][*_]*\s*)?/u;
