// Ways to look into and change a decoded message, whichever API it is of.

export type Struct = Record<string, unknown>;

/** Kafka's definitions have these names for a partition's number. */
const PARTITION_KEYS = ['partitionIndex', 'partition', 'index'];

export function isStruct(value: unknown): value is Struct {
  return value !== null && typeof value === 'object' && !Array.isArray(value) && !Buffer.isBuffer(value);
}

/** Copies a struct, with `change` applied to each list of structs at any depth, the innermost first. */
export function mapLists(struct: Struct, change: (items: Struct[], name: string) => Struct[]): Struct {
  return Object.fromEntries(
    Object.entries(struct).map(([name, value]) => [
      name,
      Array.isArray(value) && value.every(isStruct)
        ? change(
            value.map((item) => mapLists(item, change)),
            name,
          )
        : value,
    ]),
  );
}

/** Copies a struct, with `change` applied to each partition in it. `key` is the field that holds the partition's number. */
export function mapPartitions(struct: Struct, change: (partition: Struct, key: string) => Struct): Struct {
  return mapLists(struct, (items) =>
    items.map((item) => {
      const key = PARTITION_KEYS.find((each) => each in item);
      return key === undefined ? item : change(item, key);
    }),
  );
}

/** The values of the fields with this name, in a struct and in its lists at any depth. */
export function valuesOf(struct: Struct, name: string): unknown[] {
  return Object.entries(struct).flatMap(([key, value]) => {
    if (key === name) return [value];
    return Array.isArray(value) ? value.filter(isStruct).flatMap((item) => valuesOf(item, name)) : [];
  });
}
