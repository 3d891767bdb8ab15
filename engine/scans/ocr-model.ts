// Finds the two networks that recognise scans, and what is needed to feed and read them.
import { createReadStream } from 'node:fs';
import { readFile, rm, stat } from 'node:fs/promises';
import { basename, dirname, join, relative, resolve } from 'node:path';
import { z } from 'zod';
import { causeOf, Refusal } from '../../core/messages/refusal';
import { naming, readBytes, replace, writeWhole } from '../files';
import { homeFolder, UNPACKED_ROOT } from '../paths';
import { findBooks } from '../pipelines/batch/walk';
import downloads from './ocr-downloads.json';

/** Channel `c` of a network's input is `(pixel / 255 - mean[c]) / std[c]`. */
export interface Normalisation {
  readonly mean: readonly number[];
  readonly std: readonly number[];
  readonly order: 'RGB' | 'BGR';
}

type Role = 'detector' | 'recogniser';

export interface OcrModel extends Readonly<Record<Role, string>> {
  /** What the recogniser's outputs stand for, without the blank before them and the space after. */
  readonly characters: readonly string[];
  readonly normalisation: Readonly<Record<Role, Normalisation>>;
}

/** There is no whole model to be found. Its message names the two downloads. */
export class NoOcrModel extends Refusal {}

interface Network {
  readonly role: Role;
  /** The network, and then its settings if they are in a file beside it. */
  readonly files: readonly string[];
  readonly normalisation: Normalisation;
  readonly characters: readonly string[];
}

/** From -1 to 1, which is what PaddleOCR gives every recogniser. */
const CENTRED: Normalisation = { mean: [0.5, 0.5, 0.5], std: [0.5, 0.5, 0.5], order: 'BGR' };
const FOLDER = 'ocr-model';
const PAGES = downloads.repositories.map(({ name }) => `${downloads.host}/${name}`);

const perChannel = z.array(z.coerce.number()).length(3);
const makersSettings = z.object({
  PreProcess: z.object({
    transform_ops: z.array(
      z.object({
        DecodeImage: z.object({ img_mode: z.enum(['RGB', 'BGR']) }).optional(),
        NormalizeImage: z.object({ mean: perChannel, std: perChannel }).optional(),
      }),
    ),
  }),
  PostProcess: z.object({ name: z.string(), character_dict: z.array(z.string()).default([]) }),
});

const exists = (path: string): Promise<boolean> => stat(path).then(Boolean, () => false);

async function bySettings(path: string, settings: string): Promise<Network | undefined> {
  const { parse } = await import('yaml');
  // In any other schema, a character such as 0 or ~ would be read as a value.
  const { PreProcess, PostProcess } = makersSettings.parse(
    parse(await readFile(settings, 'utf8'), { schema: 'failsafe' }),
  );
  const characters = PostProcess.character_dict;
  if (PostProcess.name !== 'DBPostProcess' && characters.length === 0) return undefined;
  const steps: (typeof PreProcess.transform_ops)[0] = Object.assign(
    {},
    ...PreProcess.transform_ops,
  );
  const order = steps.DecodeImage?.img_mode ?? CENTRED.order;
  return {
    role: characters.length > 0 ? 'recogniser' : 'detector',
    files: [path, settings],
    normalisation: { ...CENTRED, ...steps.NormalizeImage, order },
    characters,
  };
}

async function byMetadata(path: string): Promise<Network | undefined> {
  const { onnx } = await import('onnx-proto');
  const { metadataProps } = onnx.ModelProto.decode(await readBytes(path));
  const list = metadataProps.find(({ key }) => key === 'character')?.value;
  const found = { files: [path], normalisation: CENTRED };
  if (list)
    return { ...found, role: 'recogniser', characters: list.replace(/\r?\n$/, '').split(/\r?\n/) };
  return /det/i.test(basename(path)) ? { ...found, role: 'detector', characters: [] } : undefined;
}

async function networksIn(folder: string): Promise<Partial<Record<Role, Network>>> {
  const networks: Partial<Record<Role, Network>> = {};
  const { books } = await findBooks([resolve(folder)], { include: ['*.onnx'], exclude: ['*/*/*'] });
  for (const { path } of books.filter(({ walked }) => walked)) {
    const settings = join(dirname(path), 'inference.yml');
    const hasSettings = await exists(settings);
    const network = await (hasSettings ? bySettings(path, settings) : byMetadata(path)).catch(
      (error: unknown) => {
        const file = hasSettings ? settings : path;
        throw new Refusal('{0}: this part of the model is damaged ({1})', file, causeOf(error));
      },
    );
    if (network) networks[network.role] ??= network;
  }
  return networks;
}

async function bothIn(folder: string): Promise<Record<Role, Network>> {
  await stat(folder).catch(naming(folder));
  const { detector, recogniser } = await networksIn(folder);
  if (detector && recogniser) return { detector, recogniser };
  throw new NoOcrModel(
    '{0}: it lacks a network for reading scans; it needs a folder for each of {1} and {2}, with their inference.onnx and inference.yml',
    folder,
    ...PAGES,
  );
}

async function installedNetworks(): Promise<Record<Role, Network>> {
  const own = join(homeFolder(), FOLDER);
  if (await exists(own)) return bothIn(own);
  const { detector, recogniser } = await networksIn(join(UNPACKED_ROOT, FOLDER));
  if (detector && recogniser) return { detector, recogniser };
  throw new NoOcrModel(
    'reading scans needs two networks; download inference.onnx and inference.yml from each of {1} and {2}, into two folders in {0}',
    own,
    ...PAGES,
  );
}

/** With no folder, it is the one in `JUDOU_OCR_MODEL`, or else the scholar's own, or else the app's. */
export async function findOcrModel(folder = process.env.JUDOU_OCR_MODEL): Promise<OcrModel> {
  const { detector, recogniser } = await (folder ? bothIn(folder) : installedNetworks());
  return {
    detector: detector.files[0]!,
    recogniser: recogniser.files[0]!,
    characters: recogniser.characters,
    normalisation: { detector: detector.normalisation, recogniser: recogniser.normalisation },
  };
}

/** Copies the networks in a folder to be the scholar's own, in place of any earlier ones. */
export async function installOcrModel(folder: string): Promise<void> {
  const { detector, recogniser } = await bothIn(folder);
  const own = join(homeFolder(), FOLDER);
  const copy = `${own}.partial`;
  await rm(copy, { recursive: true, force: true });
  for (const file of [...detector.files, ...recogniser.files])
    await writeWhole(join(copy, relative(folder, file)), createReadStream(file));
  await rm(own, { recursive: true, force: true });
  await replace(copy, own);
}
