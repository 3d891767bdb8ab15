// What a window calls a model. Exports and the command cite it as `name@version`.
import type { Result } from '../shell/engine';
import { named, t } from '../shell/words';

const versioned = (name: string, version: number): string =>
  version > 1 ? t('{0}, version {1}', name, version) : name;

export function titleOf({ id, shipped, manifest }: Result<'models'>[number]): string {
  if (!manifest) return t('A model that cannot be used');
  if (!shipped) return versioned(manifest.name, manifest.version);
  return id === 'punctuation' ? t('Standard model') : named(manifest.name);
}

/** For a model that is known only as it was cited. */
export function titleOfCited(cited: string): string {
  const [, name = cited, version = 1] = /^(.*)@(\d+)$/s.exec(cited) ?? [];
  return name === 'punctuation' ? t('Standard model') : versioned(name, Number(version));
}
