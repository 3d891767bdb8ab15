import { z } from 'zod';
import { isLabelOf } from '../../core/classify/corrections';
import { scoreVerdicts } from '../../core/classify/score';
import { Refusal } from '../../core/messages/refusal';
import type { ClassifierManifest } from '../../core/model/manifest';
import { readItems } from '../../formats/read/items';
import { VERDICT_TARGETS, writeCorrections, writeVerdicts } from '../../formats/write/verdicts';
import { CorrectedLabels } from '../library/labels';
import { checked, download, upload } from './checked';
import type { Connection } from './connection';

const texts = z.object({
  text: z.string(),
  pair: z.string().optional(),
  before: z.string().optional(),
  after: z.string().optional(),
});

const [label, scores] = [z.string().nullable(), z.record(z.string(), z.number())];
const names = z.array(z.string()).readonly().optional();
const verdict = z.object({
  id: z.string(),
  text: z.string(),
  label: label.optional(),
  labels: names,
  scores: scores.optional(),
  lines: z
    .array(z.object({ text: z.string(), label, scores }))
    .readonly()
    .optional(),
  aspects: z.record(z.string(), z.object({ mentioned: z.number(), label })).optional(),
  tags: names,
});

export function analysisApi(connection: Connection) {
  const { services } = connection;
  const manifestOf = async (model: string): Promise<ClassifierManifest> =>
    (await services.models.classifier(model)).manifest;
  const corrected = (manifest: ClassifierManifest): CorrectedLabels =>
    new CorrectedLabels(services.db, manifest);

  return {
    classifyFile: checked([z.string(), upload, z.string().optional()], (model, file, field) =>
      connection.work(async (progress) => {
        const classifier = await services.models.classifier(model);
        const { manifest } = classifier;
        const items = readItems(file.name, file.bytes, manifest, {
          field,
          encoding: file.encoding,
        });
        const verdicts = await classifier.classify(items, progress);
        return {
          manifest,
          items,
          verdicts,
          scores: scoreVerdicts(manifest, items, verdicts) ?? null,
        };
      }),
    ),

    classifyText: checked([z.string(), texts], async (model, item) => {
      const classifier = await services.models.classifier(model);
      return {
        manifest: classifier.manifest,
        verdict: (await classifier.classify([{ ...item, id: '1' }]))[0]!,
        corrections: corrected(classifier.manifest).of(item),
      };
    }),

    corrections: checked([z.string()], async (model) => corrected(await manifestOf(model)).all()),

    /** `beside` are the items of the same wording that are shown with it. Gives all its corrected labels. */
    correctLabel: checked(
      [z.string(), texts, z.string(), z.string(), z.array(texts)],
      async (model, item, group, label, beside) => {
        const manifest = await manifestOf(model);
        if (!isLabelOf(manifest, group, label))
          throw new Refusal('{0} has no label {1}', manifest.name, label);
        corrected(manifest).correct(item, group, label, beside);
        return corrected(manifest).of(item);
      },
    ),

    /** Gives the corrected labels that still hold for the item. */
    withdrawLabels: checked([z.string(), texts, z.array(texts)], async (model, item, beside) => {
      const labels = corrected(await manifestOf(model));
      labels.withdraw(item, beside);
      return labels.of(item);
    }),

    /** The window sends the rows as it shows them, so the file cannot differ from the screen. */
    exportVerdicts: checked(
      [z.string(), z.array(verdict), z.enum(VERDICT_TARGETS)],
      async (model, verdicts, to) => {
        const manifest = await manifestOf(model);
        return download(`${manifest.name}.${to}`, writeVerdicts(manifest, verdicts, to));
      },
    ),

    exportCorrections: checked([z.string()], async (model) => {
      const manifest = await manifestOf(model);
      const lines = writeCorrections(manifest, corrected(manifest).all());
      return download(`${manifest.name}.corrections.jsonl`, lines);
    }),
  };
}
