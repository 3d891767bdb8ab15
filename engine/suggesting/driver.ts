// The one way in which suggestions are made, for `punctuate`, `evaluate`, the editor and exports: what
// is given, then the network, then the adjustments, the decoding and the rewrites of `core/decode/`.
import {
  adjust,
  findingsOf,
  suggestionOf,
  type Rules,
  type Usage,
} from '../../core/decode/adjustments';
import { Chapters } from '../../core/decode/chapters';
import { Phrases } from '../../core/decode/phrases';
import { Requests, type Request, type RequestSettings } from '../../core/decode/request';
import type { Scores } from '../../core/decode/suggest';
import type { Teaching } from '../../core/decode/teaching';
import { Terms } from '../../core/decode/terms';
import { leavesChoice } from '../../core/marks/givens';
import { USUAL_STYLE, type HouseStyle } from '../../core/marks/house-style';
import type { Proof, Suggestion } from '../../core/marks/proof';
import { withAnswers, withoutOffers, type SegmentSuggestion } from '../../core/marks/suggestion';
import type { Editor } from '../../core/model/editors';
import { BookPairs, OwnPairs, type Pair } from '../../core/marks/pairs';
import type { Testimony } from '../../core/references/testimony';
import { runsOf, type Cut } from '../../core/structure/segments';
import type { Address } from '../../core/text/address';
import { TABLES_ALONE, type Fold } from '../../core/text/folding';
import { sha256 } from '../files';
import type { Punctuator } from '../models/punctuator';
import { inOrder } from '../pool/in-order';
import type { Testifier } from '../references/testimony';
import { Pack, rounded } from './packs';
import { packsOf, sectionsOf, unitsIn } from './sections';

export interface Settings extends RequestSettings, Pick<HouseStyle, 'stops'> {
  readonly editor: Editor;
  /** Whether a segment's suggestions follow the rest of its book. */
  readonly follows: boolean;
}

/** Those of a newly opened book that has no marks. */
export const USUAL_SETTINGS: Settings = {
  ...USUAL_STYLE,
  ...{ existing: 'keep', additions: 'everywhere', editor: 'usual', follows: true },
};

/** Keeps the network's last answer to each pack, with a hash of all that the answer depends on. */
export interface AnswerCache {
  find(key: Address, basis: string): Uint16Array | undefined;
  keep(answers: readonly { key: Address; basis: string; steps: Uint16Array }[]): void;
}

/** What a book may have besides its text. A file has only references. */
export interface Circumstances {
  readonly testifier?: Testifier;
  readonly fold?: Fold;
  readonly cache?: AnswerCache;
  readonly teaching?: Teaching;
  /** Without it, a quotation runs over paragraphs only within a section. */
  readonly pairs?: BookPairs;
  /** Whether an address is in a 卷 at 定稿, where the model adds nothing. */
  readonly isFinal?: (address: Address) => boolean;
}

/** A segment, with the paragraph and notes that it is cut from and their place in the book. */
interface BookSegment {
  readonly proofs: readonly Proof[];
  readonly at: number;
  readonly cut: Cut;
  readonly isLast: boolean;
}

/** A section, with the request and the adjusted scores of each segment. */
interface ReadSection {
  readonly section: readonly BookSegment[];
  readonly requests: readonly Request[];
  readonly scores: readonly Scores[];
}

function* segmentsOf(blocks: Iterable<readonly Proof[]>): Generator<BookSegment> {
  let at = 0;
  for (const proofs of blocks) {
    const all = runsOf(proofs.map(({ passage }) => passage)).flatMap(({ cuts }) => cuts);
    for (const cut of all) yield { proofs, at, cut, isLast: cut === all.at(-1) };
    at++;
  }
}

export class Driver {
  readonly requests: Requests;
  private readonly rules: Rules;

  constructor(
    readonly punctuator: Punctuator,
    readonly settings: Settings = USUAL_SETTINGS,
    private readonly circumstances: Circumstances = {},
  ) {
    const { fold = TABLES_ALONE } = circumstances;
    const { manifest, listsTitle } = punctuator.network;
    this.requests = new Requests(settings, fold);
    this.rules = {
      ...{ model: punctuator.name, decoding: manifest.decoding, listsTitle },
      ...{ stops: settings.stops, chapters: new Chapters(fold.keyOf) },
    };
  }

  pack(requests: readonly Request[]): Pack {
    return new Pack(requests, this.punctuator.vocabulary);
  }

  /** Equal for two packs to which the network gives the same answer. */
  basisOf({ question: { tokens, known } }: Pack): string {
    const bytes = [tokens, known].map(({ buffer }) => new Uint8Array(buffer));
    return sha256(this.punctuator.fingerprint, this.settings.editor, ...bytes);
  }

  /** The network's `rounded` answer to each pack that needs one, which is then in the cache. */
  async answers(packs: readonly Pack[]): Promise<Map<Pack, Uint16Array | undefined>> {
    const {
      punctuator,
      circumstances: { cache },
    } = this;
    // A heading takes no marks, but may hold names.
    const findsNames = punctuator.network.can('names');
    const wanted = packs
      .filter(({ requests }) => findsNames || requests.some(({ givens }) => leavesChoice(givens)))
      .map((pack) => ({
        pack,
        key: pack.requests[0]!.key,
        basis: cache ? this.basisOf(pack) : '',
      }));
    const answers = new Map(wanted.map(({ pack, key, basis }) => [pack, cache?.find(key, basis)]));
    const unread = wanted.filter(({ pack }) => !answers.get(pack));
    const questions = unread.map(({ pack }) => pack.question);
    const fresh = (await punctuator.ask(questions, this.settings.editor)).map((answer, nth) => ({
      ...unread[nth]!,
      steps: rounded(answer),
    }));
    for (const { pack, steps } of fresh) answers.set(pack, steps);
    if (fresh.length > 0) cache?.keep(fresh);
    return answers;
  }

  private async testimonies(packs: readonly Pack[]): Promise<Map<Request, Testimony | undefined>> {
    const { testifier } = this.circumstances;
    if (!testifier) return new Map();
    const open = packs
      .flatMap(({ requests }) => requests)
      .filter(({ givens }) => leavesChoice(givens));
    const all = await testifier(
      open.map(({ before, passage: { units }, after }) => ({ before, units, after })),
    );
    return new Map(open.map((request, nth) => [request, all[nth]]));
  }

  /** The scores for each request of each pack, with its own adjustments made. */
  async read(packs: readonly Pack[]): Promise<Scores[][]> {
    const [answers, testimonies] = await Promise.all([
      this.answers(packs),
      this.testimonies(packs),
    ]);
    const findsNames = this.punctuator.network.can('names');
    return packs.map((pack) => {
      const all = pack.scoresIn(answers.get(pack), findsNames);
      all.forEach((scores, nth) => adjust(scores, pack.requests[nth]!, this.rules));
      return all.map((scores, nth) => ({
        ...scores,
        testimony: testimonies.get(pack.requests[nth]!),
      }));
    });
  }

  decode(request: Request, scores: Scores, usage?: Usage): Suggestion {
    const { rules, settings } = this;
    const made = suggestionOf(scores, {
      request,
      rules,
      usage: settings.follows ? usage : undefined,
    });
    return this.circumstances.isFinal?.(request.key) ? withoutOffers(made) : made;
  }

  private pairsIn(section: readonly BookSegment[]): (segment: BookSegment) => readonly Pair[] {
    const { pairs } = this.circumstances;
    if (pairs) return ({ at, cut }) => pairs.in(at, cut.passage).pairs;
    const redo = this.settings.existing === 'redo';
    const blocks = [...new Set(section.map(({ proofs }) => proofs))];
    const own = new BookPairs(blocks.map((proofs) => proofs.map((one) => new OwnPairs(one, redo))));
    return ({ at, cut }) => own.in(at - section[0]!.at, cut.passage).pairs;
  }

  private async readSection(section: readonly BookSegment[]): Promise<ReadSection> {
    const pairsOf = this.pairsIn(section);
    const requestOf = (one: BookSegment): Request =>
      this.requests.of(one.proofs[one.cut.passage]!, one.cut, pairsOf(one));
    const packs = packsOf(section, this.punctuator.network.manifest.window).map((pack) =>
      this.pack(pack.map(requestOf)),
    );
    const scores = (await this.read(packs)).flat();
    return { section, requests: packs.flatMap((pack) => pack.requests), scores };
  }

  /**
   * Each paragraph of a book with its notes, given suggestions as it is asked for. The network reads
   * a section at a time, and where there are workers it reads on while one is decoded.
   */
  async *through(blocks: Iterable<readonly Proof[]>): AsyncGenerator<Proof[]> {
    const { teaching } = this.circumstances;
    // Those of the present section and the earlier ones.
    const titles = new Terms();
    const sections = inOrder(sectionsOf(segmentsOf(blocks)), (one) => this.readSection(one), {
      ahead: this.punctuator.processor.ahead,
      sizeOf: unitsIn,
    });
    let answers: SegmentSuggestion[][] = [];
    for await (const { section, requests, scores } of sections) {
      const findings = requests.map((request, nth) => findingsOf(request, scores[nth]!));
      for (const { word, weight } of findings.flatMap((own) => own.titles))
        titles.add(word, weight);
      const phrases = new Phrases(findings);
      for (const [nth, { proofs, cut, isLast }] of section.entries()) {
        const usage = { phrases, titles, teaching, own: findings[nth]! };
        (answers[cut.passage] ??= []).push([cut, this.decode(requests[nth]!, scores[nth]!, usage)]);
        if (!isLast) continue;
        yield proofs.map((proof, index) => withAnswers(proof, answers[index]!));
        answers = [];
      }
    }
  }
}
