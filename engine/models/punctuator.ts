import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { correctAnswer } from '../../core/learning/correction';
import { Refusal } from '../../core/messages/refusal';
import { styleOf, type Editor } from '../../core/model/editors';
import { canRun, modelName, type AdaptationManifest } from '../../core/model/manifest';
import type { Vocabulary } from '../../core/model/vocabulary';
import { sha256 } from '../files';
import { SHIPPED_MODELS } from '../paths';
import { readAdapted, UNADAPTED, type Adapted } from './adapted';
import { readManifest } from './folder';
import { Network, type Answer, type LookUp, type Question } from './network';
import type { Processor } from './processor';

export const SHIPPED_PUNCTUATION = join(SHIPPED_MODELS, 'punctuation');
/** Where an adaptation keeps its base model, unless that is the shipped one. */
export const OWN_BASE = 'base';

async function loadNetwork(folder: string, shared?: LookUp): Promise<Network> {
  const manifest = await readManifest(folder);
  if (manifest.kind !== 'punctuation')
    throw new Refusal('{0}: it is not a punctuation model', folder);
  return Network.load(folder, manifest, shared);
}

async function baseOf(
  folder: string,
  adaptation: AdaptationManifest,
  shared?: LookUp,
): Promise<Network> {
  const base = await loadNetwork(
    existsSync(join(folder, OWN_BASE)) ? join(folder, OWN_BASE) : SHIPPED_PUNCTUATION,
    shared,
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
  constructor(
    readonly network: Network,
    readonly processor: Processor,
    readonly name = modelName(network.manifest),
    /** Changes whenever the model's answers could. */
    readonly fingerprint = sha256(JSON.stringify(network.manifest)),
    readonly learned: Adapted = UNADAPTED,
    /** Where a worker can load it from. */
    readonly folder = network.folder,
  ) {}

  /** With `shared`, the n-gram tables are not read. */
  static async load(folder: string, processor: Processor, shared?: LookUp): Promise<Punctuator> {
    const manifest = await readManifest(folder);
    if (manifest.kind !== 'adaptation')
      return new Punctuator(await loadNetwork(folder, shared), processor);
    const base = await baseOf(folder, manifest, shared);
    return new Punctuator(
      base,
      processor,
      modelName(manifest),
      sha256(JSON.stringify([manifest, base.manifest])),
      await readAdapted(folder, manifest, base.manifest),
      folder,
    );
  }

  get vocabulary(): Vocabulary {
    return this.network.vocabulary;
  }

  /** The network's answers, as corrected by what was learned. This is the slow part. */
  async ask(questions: readonly Question[], editor: Editor): Promise<Answer[]> {
    const { network, learned } = this;
    const style = styleOf(editor, network.manifest, learned.style);
    const withHidden = learned.head !== undefined;
    const answers = await network.ask(this.processor, questions, learned.counts, withHidden, style);
    answers.forEach((answer, at) => correctAnswer(learned, questions[at]!.tokens, answer));
    return answers;
  }
}
