// The shape of the generated tables.

/** The first version and the last, which is left out while there is none. */
export type Versions = readonly [number, number?];

/** A `uuid` is held as Kafka prints it, in URL-safe base64. Record batches are `bytes`. */
export type Scalar = 'bool' | 'int8' | 'int16' | 'uint16' | 'int32' | 'int64' | 'float64' | 'uuid' | 'string' | 'bytes';

export interface Field {
  name: string;
  type: Scalar | Field[];
  array?: true;
  /** Every version, when left out. */
  versions?: Versions;
  nullable?: Versions;
  tag?: number;
  default?: unknown;
}

export interface Table {
  versions: Versions;
  /** The first version with compact lengths and tagged fields. */
  flexible: number | null;
}

export interface ApiTable extends Table {
  key: number;
  request: Field[];
  response: Field[];
}

export interface EmbeddedTable extends Table {
  fields: Field[];
}

/** A message as it is given for writing: whatever is left out takes Kafka's default. */
export type Draft<T> = T extends Buffer | string | number | bigint | boolean | null
  ? T
  : T extends readonly (infer Item)[]
    ? readonly Draft<Item>[]
    : { [K in keyof T]?: Draft<T[K]> };

export function covers(versions: Versions | undefined, version: number): boolean {
  return versions !== undefined && version >= versions[0] && version <= (versions[1] ?? version);
}

export function newestOf({ versions }: Table): number {
  return versions[1] ?? versions[0];
}
