import { Converter } from 'opencc-js/t2cn';
import { lazy, taiwanForm } from './forms';

const converter = lazy(() => Converter({ from: 't', to: 'cn' }));

/** How far on each side a character's sense is looked for. */
const REACH = 24;
const isAmongNotes = (around: string): boolean => new Set(around.match(/[宮商角羽]/g)).size >= 3;

/**
 * The converter is made for modern prose, and merges some characters that classical text keeps apart.
 * Each of these says, from the text before it and after it, whether it stays.
 */
const STAYS: Partial<Record<string, (before: string, after: string) => boolean>> = {
  // The trigram is far commoner than "dry", and 乾 for "dry" misleads no one.
  乾: (before, after) =>
    !/[曬曝暴焙烘炙炒蒸搗枯晾口舌唇脣咽喉淚血墨汁漉熬]$/.test(before) &&
    !/^[燥枯涸濕溼淨薑肉脯糧餱糒旱渴嘔咳柴漆葛棗魚飯笑癟杯]/.test(after) &&
    !(before.endsWith('陰') && !/[陽坤卦爻]/.test(before + after)),
  // The note of the scale, and the names that keep it.
  徵: (before, after) =>
    /(?:[宮角羽]|[變清流嚼]|[其之曰為]音|魏|顏)$/.test(before) ||
    /^(?:[宮角羽招韶音調]|聲(?!名))/.test(after) ||
    (before.endsWith('文') && /^[明仲]/.test(after)) ||
    isAmongNotes(before + after),
  // The water plant, which is not 苹, the herb.
  蘋: (_, after) => !/^[果婆]/.test(after),
  // Read xī: a blessing, and the posthumous name.
  釐: (before, after) => /[受祝福]$/.test(before) || /^[王公侯]/.test(after),
  夥: (_, after) => !/^[伴計]/.test(after),
  穀: (_, after) => after.startsWith('梁'),
};

/** A unit for each unit. They are converted together, since 乾薑 is 干姜 but 乾隆 stays. */
export function simplify(units: readonly string[]): string[] {
  const forms = units.map(taiwanForm);
  const isSingle = (form: string): boolean => [...form].length === 1;
  const together = [...converter()(forms.map((form) => (isSingle(form) ? form : '〓')).join(''))];
  const converted = together.length === forms.length ? together : forms.map(converter());
  const textOf = (from: number, to: number): string => forms.slice(Math.max(from, 0), to).join('');
  return forms.map((form, at) =>
    !isSingle(form) || STAYS[form]?.(textOf(at - REACH, at), textOf(at + 1, at + 1 + REACH))
      ? form
      : converted[at]!,
  );
}
