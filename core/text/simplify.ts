import { Converter } from 'opencc-js/t2cn';
import { lazy, taiwanForm } from './forms';

const converter = lazy(() => Converter({ from: 't', to: 'cn' }));

/** A unit for each unit. They are converted together, since 乾 is 干 but 乾隆 stays. */
export function simplify(units: readonly string[]): string[] {
  const forms = units.map(taiwanForm);
  const isSingle = (form: string): boolean => [...form].length === 1;
  const converted = [...converter()(forms.map((form) => (isSingle(form) ? form : '〓')).join(''))];
  if (converted.length !== forms.length) return forms.map(converter());
  return forms.map((form, at) => (isSingle(form) ? converted[at]! : form));
}
