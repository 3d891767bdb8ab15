// Kanripo writes a character that it could not encode as an entity, such as &KR0109;.
import table from './tables/entities.json';

export interface Entity {
  /** The very character, where Unicode has it. */
  readonly exact: string | null;
  /** The ordinary character of which it is a form, where that is certain. */
  readonly normal: string | null;
  /** How it is built, as `[山*弇]`. */
  readonly description: string | null;
  /** Every character that the table offers for it, guesses too. */
  readonly candidates: string;
}

const ENTITY = /^&KR(\d+);$/;
const UNKNOWN: Entity = { exact: null, normal: null, description: null, candidates: '' };

const single = (field: string): string | null => (/^[^\p{ASCII}\s]$/u.test(field) ? field : null);

let known: Map<string, Entity> | undefined;

function entityFrom(row: string): [string, Entity] {
  const [number = '', exact = '', normal = ''] = row.split('|');
  const both = exact + normal;
  return [
    number,
    {
      exact: single(exact),
      normal: single(normal),
      description: /\[.*?\](?![^,]*\])/.exec(both)?.[0] ?? null,
      candidates: both.replace(/\[[^,]*\]|\P{sc=Han}/gu, ''),
    },
  ];
}

/** Null for a unit that is no Kanripo entity. */
export function entityOf(unit: string): Entity | null {
  const number = unit[0] === '&' && ENTITY.exec(unit)?.[1];
  if (!number) return null;
  known ??= new Map(table.rows.split(';').map(entityFrom));
  return known.get(number) ?? UNKNOWN;
}

/** The character that an entity stands for, where the table knows it, or else the unit itself. */
export function resolved(unit: string): string {
  const entity = entityOf(unit);
  return entity?.exact ?? entity?.normal ?? unit;
}
