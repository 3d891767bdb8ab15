import { regularised } from '../../core/editions/editorial';
import type { Proof } from '../../core/marks/proof';
import { phrase, type Phrase } from '../../core/messages/phrase';
import { isRemark } from '../../core/spans/span';
import { byParagraph } from '../../core/text/book';
import type { Target } from '../../formats/targets';
import { written, type Writing } from '../pipelines/punctuate';
import type { Document } from './document';

/** Without `suggestions` it has only the source's marks and the scholar's. With them, settle it first. */
export function editionOf(
  { record, files, state, editorial }: Document,
  writing: Writing,
  suggestions = true,
): AsyncIterable<Uint8Array> {
  const proofs = state
    .whole()
    .map((proof) => (writing.to === 'same' ? proof : regularised(editorial, proof)))
    .map((proof): Proof => (suggestions ? proof : { ...proof, suggestion: null }));
  const book = { title: record.title, passages: proofs.map(({ passage }) => passage) };
  return written(
    {
      title: record.title,
      files,
      book,
      witnesses: editorial.witnesses,
      paragraphs: byParagraph(book.passages, proofs),
    },
    writing,
  );
}

/** What a format cannot show of the scholar's work, if anything. */
export function leftOutBy(to: Target | 'pdf', { state, editorial }: Document): Phrase | null {
  const spans = state.spans.all.filter((span) => span.state !== 'rejected');
  const comments = spans.filter(({ kind }) => kind === 'comment').length;
  const notes = spans.filter(
    (span) => isRemark(span) && 'collation' in span && span.collation,
  ).length;
  if (to === 'same' && spans.length > 0)
    return phrase(
      'the source’s own format leaves out {0} emendations, underlines, comments or divisions; the other formats show them',
      spans.length,
    );
  if (to === 'same' && editorial.regularised.length > 0)
    return phrase(
      'the source’s own format keeps its own characters; the other formats show them regularised',
    );
  if (to === 'csv' && comments + notes > 0)
    return phrase(
      'CSV leaves out {0} 校勘記 and {1} comments; Word, HTML, TEI and JSONL keep them',
      notes,
      comments,
    );
  if ((to === 'txt' || to === 'pdf') && comments > 0)
    return phrase(
      'this format leaves out {0} comments; Word, HTML, TEI and JSONL keep them',
      comments,
    );
  return null;
}
