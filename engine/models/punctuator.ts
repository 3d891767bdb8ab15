import { existsSync } from 'node:fs';
import { join } from 'node:path';
import type { Passage } from '../../core/text/book';
import { Chapters } from '../../core/decode/chapters';
import { citationsIn } from '../../core/decode/citations';
import { NAME_SCORES } from '../../core/decode/names';
import { followForm } from '../../core/decode/form';
import { PAIR_SCORES } from '../../core/decode/pairs';
import { evidenceOf, type Evidence } from '../../core/decode/phrases';
import { suggest, type Scores } from '../../core/decode/suggest';
import { titlesIn } from '../../core/decode/titles';
import { following, type Usage } from '../../core/decode/usage';
import { Refusal } from '../../core/messages/refusal';
import { leavesChoice, type Given } from '../../core/marks/givens';
import { restrictStops } from '../../core/marks/house-style';
import { correctAnswer } from '../../core/learning/correction';
import { STOPS, type Stop } from '../../core/marks/marks';
import type { BookCounts } from '../../core/model/book-counts';
import { styleOf, type Editor } from '../../core/model/editors';
import { knownOf } from '../../core/model/known';
import { canRun, modelName, type AdaptationManifest } from '../../core/model/manifest';
import type { Vocabulary } from '../../core/model/vocabulary';
import { LABELS, type Suggestion } from '../../core/marks/proof';
import { sha256 } from '../files';
import { SHIPPED_MODELS } from '../paths';
import { readAdapted, UNADAPTED, type Adapted } from './adapted';
import { readManifest } from './folder';
import { Network, type Answer, type Question } from './network';
import { askInPacks } from './packs';
import type { Processor } from './processor';

export const SHIPPED_PUNCTUATION = join(SHIPPED_MODELS, 'punctuation');
/** Where an adaptation keeps its base model, unless that is the shipped one. */
export const OWN_BASE = 'base';

export interface Request {
  readonly passage: Passage;
  readonly givens: readonly Given[];
  /** For a segment of a longer paragraph, that paragraph's units on either side. */
  readonly before?: readonly string[];
  readonly after?: readonly string[];
}

export interface Circumstances {
  /** The book's own confirmed gaps. */
  readonly counts?: BookCounts;
  readonly stops?: readonly Stop[];
  readonly editor?: Editor;
  /** The requests follow one another in a file, so many short ones may be read as one text. */
  readonly shortTogether?: boolean;
}

/** What a passage tells the rest of its book. */
export interface Telling extends Evidence {
  readonly titles: readonly { readonly word: Int32Array; readonly weight: number }[];
}

async function loadNetwork(folder: string): Promise<Network> {
  const manifest = await readManifest(folder);
  if (manifest.kind !== 'punctuation')
    throw new Refusal('{0}: it is not a punctuation model', folder);
  return Network.load(folder, manifest);
}

async function baseOf(folder: string, adaptation: AdaptationManifest): Promise<Network> {
  const base = await loadNetwork(
    existsSync(join(folder, OWN_BASE)) ? join(folder, OWN_BASE) : SHIPPED_PUNCTUATION,
  );
  if (canRun(base.manifest, adaptation)) return base;
  throw new Refusal(
    "{0}: it was adapted from another base model than this release's {1}; learn again from the same corrections",
    folder,
    modelName(base.manifest),
  );
}

/** A punctuation model: a network, and whatever was learned on top of it. */
export class Punctuator {
  private chapters: Chapters | undefined;

  constructor(
    readonly network: Network,
    private readonly processor: Processor,
    readonly name = modelName(network.manifest),
    /** Changes whenever the model's answers could. */
    readonly fingerprint = sha256(JSON.stringify(network.manifest)),
    readonly learned: Adapted = UNADAPTED,
  ) {}

  static async load(folder: string, processor: Processor): Promise<Punctuator> {
    const manifest = await readManifest(folder);
    if (manifest.kind !== 'adaptation') return new Punctuator(await loadNetwork(folder), processor);
    const base = await baseOf(folder, manifest);
    return new Punctuator(
      base,
      processor,
      modelName(manifest),
      sha256(JSON.stringify([manifest, base.manifest])),
      await readAdapted(folder, manifest, base.manifest),
    );
  }

  get vocabulary(): Vocabulary {
    return this.network.vocabulary;
  }

  private questionOf({ passage, givens, before = [], after = [] }: Request): Question {
    const tokens = this.vocabulary.tokensOf({
      kind: passage.kind,
      units:
        before.length + after.length > 0 ? [...before, ...passage.units, ...after] : passage.units,
    });
    const known = new Int32Array(2 * tokens.length);
    // A later segment's first gap is the earlier one's to answer, and says nothing here.
    const skipped = before.length > 0 ? 2 : 0;
    known.set(knownOf(givens).subarray(skipped), 2 * before.length + skipped);
    return { tokens, known };
  }

  /** Suggestions for each request by itself, in order. */
  async suggest(
    requests: readonly Request[],
    circumstances?: Circumstances,
  ): Promise<Suggestion[]> {
    const scores = await this.read(requests, circumstances);
    return requests.map((request, at) => this.decode(request, scores[at]!));
  }

  telling({ passage, givens }: Request, scores: Scores): Telling {
    const keys = Int32Array.from(passage.units, this.vocabulary.fold);
    return {
      ...evidenceOf(passage, keys, givens, scores.stops),
      titles: titlesIn(givens, scores).map(({ from, to, weight }) => ({
        word: keys.subarray(from, to),
        weight,
      })),
    };
  }

  decode({ passage, givens }: Request, scores: Scores, usage?: Usage): Suggestion {
    const { fold } = this.vocabulary;
    const { units } = passage;
    const citations = citationsIn(units, scores, this.network.listsTitle);
    const moved = following(usage, scores, units, citations);
    return (this.chapters ??= new Chapters(fold)).dotted(
      suggest(this.name, givens, moved, this.network.manifest.decoding),
      usage?.own.keys ?? Int32Array.from(units, fold),
      givens,
    );
  }

  /** The scores for each request's gaps. This is the slow part. */
  async read(
    requests: readonly Request[],
    { counts, stops: allowed = STOPS, editor = 'usual', shortTogether }: Circumstances = {},
  ): Promise<Scores[]> {
    const { head } = this.learned;
    const style = styleOf(editor, this.network.manifest, this.learned.style);
    const findsNames = this.network.can('names');
    // A heading takes no marks, but may hold names.
    const open = requests.filter(({ givens }) => findsNames || leavesChoice(givens));
    const allCounts = counts ? [...this.learned.counts, counts] : this.learned.counts;
    const ask = (all: readonly Question[]): Promise<Answer[]> =>
      this.network.ask(this.processor, all, allCounts, head !== undefined, style);
    const questions = open.map((request) => this.questionOf(request));
    const answers = await (shortTogether
      ? askInPacks(questions, this.network.manifest.window, ask)
      : ask(questions));
    answers.forEach((answer, at) => correctAnswer(this.learned, questions[at]!.tokens, answer));
    const answerTo = new Map<Request, Answer>(open.map((request, at) => [request, answers[at]!]));

    return requests.map((request) => {
      const { givens, before = [] } = request;
      const answer = answerTo.get(request);
      // The last row is about the unit after the last gap.
      const own = (all: Float32Array | undefined, width: number): Float32Array =>
        all?.subarray(before.length * width, (before.length + givens.length + 1) * width) ??
        new Float32Array(givens.length * width);
      const [stops, pairs] = [own(answer?.stops, LABELS), own(answer?.pairs, PAIR_SCORES)];
      followForm({ stops, pairs }, request.passage, givens, {
        first: before.length === 0,
        last: !request.after?.length,
      });
      restrictStops(stops, allowed);
      return { stops, pairs, names: findsNames ? own(answer!.names, NAME_SCORES) : undefined };
    });
  }
}
