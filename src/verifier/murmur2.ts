const SEED = 0x9747b28c;
const MULTIPLIER = 0x5bd1e995;

/** The partition that Java's producer picks for a key. */
export function murmur2Partition(key: Buffer, partitions: number): number {
  const tail = key.length % 4;
  let hash = SEED ^ key.length;
  for (let index = 0; index < key.length - tail; index += 4) {
    const word = Math.imul(key.readInt32LE(index), MULTIPLIER);
    hash = Math.imul(hash, MULTIPLIER) ^ Math.imul(word ^ (word >>> 24), MULTIPLIER);
  }
  if (tail > 0) hash = Math.imul(hash ^ key.readUIntLE(key.length - tail, tail), MULTIPLIER);
  hash = Math.imul(hash ^ (hash >>> 13), MULTIPLIER);
  return ((hash ^ (hash >>> 15)) & 0x7fffffff) % partitions;
}
