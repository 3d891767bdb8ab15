// A JSON file of one value, most often a list of poems or chapters.
import { printParseErrorCode, visit } from 'jsonc-parser';
import { verbatim } from '../../core/messages/phrase';
import { Refusal } from '../../core/messages/refusal';
import type { Paragraph, ReadFile } from '../../core/text/assemble';
import type { Extent } from '../../core/text/book';
import { DEEPEST_XML, tooDeep } from '../limits';
import { scanEscaped } from './escapes';
import { trimmed } from './lines';
import { JSON_STRING, listed } from './rows';

/** Where the common collections keep their text, if there is no field called `text`. */
const USUAL_FIELDS = ['paragraphs', 'content', 'para', 'body'];

/** The strings under each field's name, at any depth, with the number of the record that has them. */
function stringsIn(name: string, source: string): Map<string, (Extent & { record: number })[]> {
  const found = new Map<string, (Extent & { record: number })[]>();
  const fields = [''];
  let [record, isList] = [0, false];
  const begin = (): void => void (fields.length === 2 && isList && record++);
  const enter = (): void => {
    begin();
    if (fields.push(fields.at(-1)!) > DEEPEST_XML) throw tooDeep(name, DEEPEST_XML);
  };
  visit(
    source.replace(/^\ufeff/, ' '),
    {
      onObjectBegin: enter,
      onArrayBegin() {
        isList ||= fields.length === 1;
        enter();
      },
      onObjectEnd: () => void fields.pop(),
      onArrayEnd: () => void fields.pop(),
      onObjectProperty: (field) => void (fields[fields.length - 1] = field),
      onLiteralValue(value, offset, length) {
        begin();
        if (typeof value !== 'string') return;
        const field = fields.at(-1)!;
        if (!found.has(field)) found.set(field, []);
        found
          .get(field)!
          .push({ start: offset + 1, end: offset + length - 1, record: record || 1 });
      },
      onError(code, _offset, _length, line) {
        throw new Refusal(
          '{0}: line {1} is not JSON ({2})',
          name,
          line + 1,
          verbatim(printParseErrorCode(code)),
        );
      },
    },
    { disallowComments: true },
  );
  return found;
}

/** Each line of each string of the field is a paragraph, and its record's number is the page. */
export function readJson(name: string, source: string, field: string): ReadFile {
  const found = stringsIn(name, source);
  const fields = [...found.keys()];
  const chosen = (field === 'text' ? [field, ...USUAL_FIELDS, ''] : [field])
    .map((wanted) =>
      found.has(wanted) ? wanted : fields.find((one) => one.toLowerCase() === wanted.toLowerCase()),
    )
    .find((one) => one !== undefined);
  if (chosen === undefined)
    throw new Refusal(
      '{0}: it has no field "{1}"; it has {2}',
      name,
      field,
      listed(fields.slice(0, 20)),
    );
  const paragraphs: Paragraph[] = [];
  let page = 0;
  for (const { record, start, end } of found.get(chosen)!) {
    if (record !== page)
      paragraphs.push({
        kind: 'paragraph',
        pieces: [{ kind: 'page', label: String((page = record)), start, end: start }],
      });
    for (const line of scanEscaped(source, { start, end }, JSON_STRING))
      paragraphs.push({ kind: 'paragraph', pieces: trimmed(line) });
  }
  return { title: null, paragraphs };
}
