import { Phrases, SECTION_UNITS } from '../../core/decode/phrases';
import { Terms } from '../../core/decode/terms';
import type { Suggestion } from '../../core/marks/proof';
import type { Circumstances, Punctuator, Request } from '../models/punctuator';

/**
 * Suggestions for passages that follow one another in a file, each in the light of the others.
 * `titles` has those of the file's earlier sections, and takes in this one's.
 */
export async function suggestTogether(
  punctuator: Punctuator,
  requests: readonly Request[],
  titles = new Terms(),
  circumstances?: Circumstances,
): Promise<Suggestion[]> {
  const scores = await punctuator.read(requests, circumstances);
  const told = requests.map((request, at) => punctuator.telling(request, scores[at]!));
  for (const { word, weight } of told.flatMap((own) => own.titles)) titles.add(word, weight);
  const phrases = new Phrases(told);
  return requests.map((request, at) =>
    punctuator.decode(request, scores[at]!, { phrases, own: told[at]!, titles }),
  );
}

/** The same for all the passages of a work, a section at a time. */
export async function* suggestThrough(
  punctuator: Punctuator,
  requests: readonly Request[],
): AsyncGenerator<Suggestion> {
  const titles = new Terms();
  for (let [from, to] = [0, 0]; from < requests.length; from = to) {
    for (let units = 0; to < requests.length && units < SECTION_UNITS; to++)
      units += requests[to]!.passage.units.length;
    yield* await suggestTogether(punctuator, requests.slice(from, to), titles);
  }
}
