/** Full-width forms, case and leading zeros aside. */
const plain = (label: string): string =>
  label
    .normalize('NFKC')
    .trim()
    .toLowerCase()
    .replace(/(?<!\d)0+(?=\d)/g, '');

// 3a finds 5-3a, and 3 finds it too.
const FORMS = [/^$/, /^.*-/, /[a-z]$/, /^.*-|[a-z]$/g];

/** The page that a scholar means by what was typed. */
export const pageNamed = <Page extends { readonly label: string }>(
  pages: readonly Page[],
  typed: string,
): Page | undefined =>
  FORMS.map((left) =>
    pages.find(({ label }) => plain(label).replace(left, '') === plain(typed)),
  ).find(Boolean);
