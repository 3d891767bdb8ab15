import { z } from 'zod';
import type { Item, Verdict } from '../../core/classify/items';
import { scoreVerdicts } from '../../core/classify/score';
import { withCorrections } from '../../core/classify/verdict';
import { Refusal } from '../../core/messages/refusal';
import type { ClassifierManifest } from '../../core/model/manifest';
import { readItems } from '../../formats/read/items';
import { VERDICT_TARGETS, writeVerdicts } from '../../formats/write/verdicts';
import { CorrectedLabels } from '../library/labels';
import { checked, download, upload } from './checked';
import type { Connection } from './connection';

const texts = z.object({
  text: z.string(),
  pair: z.string().optional(),
  before: z.string().optional(),
  after: z.string().optional(),
});

export function analysisApi(connection: Connection) {
  const { services } = connection;
  const corrected = (): CorrectedLabels => new CorrectedLabels(services.db);
  let last:
    | { manifest: ClassifierManifest; items: readonly Item[]; verdicts: readonly Verdict[] }
    | undefined;

  return {
    classifyFile: checked(
      [z.string(), upload, z.string().optional()],
      async (model, { name, bytes }, field) => {
        const classifier = await services.models.classifier(model);
        const { manifest } = classifier;
        const items = readItems(name, bytes, manifest, { field });
        const verdicts = await connection.work((progress) => classifier.classify(items, progress));
        last = { manifest, items, verdicts };
        return {
          manifest,
          rows: items.map((item, at) => ({
            item,
            verdict: verdicts[at]!,
            corrections: corrected().of(manifest.name, item),
          })),
          scores: scoreVerdicts(manifest, items, verdicts) ?? null,
        };
      },
    ),

    classifyText: checked([z.string(), texts], async (model, item) => {
      const classifier = await services.models.classifier(model);
      return {
        manifest: classifier.manifest,
        verdict: (await classifier.classify([{ ...item, id: '1' }]))[0]!,
        corrections: corrected().of(classifier.manifest.name, item),
      };
    }),

    correctLabel: checked(
      [z.string(), texts, z.string(), z.string()],
      async (model, item, group, label) => {
        const { manifest } = await services.models.classifier(model);
        if (!manifest.groups.includes(group) || !manifest.labels.includes(label))
          throw new Refusal('{0} has no label {1}', manifest.name, label);
        corrected().correct(manifest.name, item, group, label);
      },
    ),

    /** These rows of the file last classified, in this order, with the scholar's corrections in place. */
    exportVerdicts: checked(
      [z.array(z.int().nonnegative()), z.enum(VERDICT_TARGETS)],
      (rows, to) => {
        if (!last) throw new Refusal('nothing has been classified yet');
        const { manifest, items, verdicts } = last;
        const chosen = rows
          .filter((row) => row < items.length)
          .map((row) =>
            withCorrections(manifest, verdicts[row]!, corrected().of(manifest.name, items[row]!)),
          );
        return download(`${manifest.name}.${to}`, writeVerdicts(manifest, chosen, to));
      },
    ),

    exportCorrections: checked([z.string()], async (model) => {
      const { manifest } = await services.models.classifier(model);
      return download(`${manifest.name}.corrections.jsonl`, corrected().forTraining(manifest));
    }),
  };
}
