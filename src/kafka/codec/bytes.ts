import { WireError } from '../errors.ts';

/** Reads Kafka's primitives. Every length is checked against the bytes that are there before anything is allocated. */
export class ByteReader {
  readonly #buffer: Buffer;
  #at = 0;

  constructor(buffer: Buffer) {
    this.#buffer = buffer;
  }

  get remaining(): number {
    return this.#buffer.length - this.#at;
  }

  /** The next bytes, not copied. */
  take(size: number): Buffer {
    return this.#buffer.subarray(this.#advance(size), this.#at);
  }

  int(size: 1 | 2 | 4): number {
    return this.#buffer.readIntBE(this.#advance(size), size);
  }

  int64(): bigint {
    return this.#buffer.readBigInt64BE(this.#advance(8));
  }

  uvarint(): number {
    for (let value = 0, shift = 0; shift < 35; shift += 7) {
      const byte = this.int(1);
      value += (byte & 0x7f) * 2 ** shift;
      if (byte >= 0 && value < 2 ** 32) return value;
    }
    throw new WireError('a varint has more than 32 bits');
  }

  varint(): number {
    const value = this.uvarint();
    return (value >>> 1) ^ -(value & 1);
  }

  varlong(): bigint {
    for (let value = 0n, shift = 0n; shift < 70n; shift += 7n) {
      const byte = this.int(1);
      value |= BigInt(byte & 0x7f) << shift;
      if (byte >= 0) return BigInt.asIntN(64, (value >> 1n) ^ -(value & 1n));
    }
    throw new WireError('a varlong has more than 64 bits');
  }

  /** Reads `count` items, each of which takes at least a byte. */
  list<T>(count: number, read: () => T): T[] {
    if (count < 0 || count > this.remaining) throw new WireError(`${count} items can't fit in ${this.remaining} bytes`);
    return Array.from({ length: count }, read);
  }

  expectEnd(): void {
    if (this.remaining > 0) throw new WireError(`${this.remaining} bytes are left over`);
  }

  #advance(size: number): number {
    if (size < 0 || size > this.remaining) throw new WireError(`${size} bytes are due, and ${this.remaining} are left`);
    this.#at += size;
    return this.#at - size;
  }
}

/** Writes Kafka's primitives. A number that is out of range throws. */
export class ByteWriter {
  #buffer = Buffer.allocUnsafe(128);
  #size = 0;

  finish(): Buffer {
    return this.#buffer.subarray(0, this.#size);
  }

  put(bytes: Uint8Array): this {
    const at = this.#reserve(bytes.length);
    this.#buffer.set(bytes, at);
    return this;
  }

  int(size: 1 | 2 | 4, value: number): this {
    const at = this.#reserve(size);
    this.#buffer.writeIntBE(value, at, size);
    return this;
  }

  int64(value: bigint): this {
    const at = this.#reserve(8);
    this.#buffer.writeBigInt64BE(value, at);
    return this;
  }

  uvarint(value: number): this {
    let rest = value;
    for (; rest > 0x7f; rest >>>= 7) this.int(1, (rest & 0x7f) - 0x80);
    return this.int(1, rest);
  }

  varint(value: number): this {
    return this.uvarint(((value << 1) ^ (value >> 31)) >>> 0);
  }

  varlong(value: bigint): this {
    let rest = BigInt.asUintN(64, (value << 1n) ^ (value >> 63n));
    for (; rest > 0x7fn; rest >>= 7n) this.int(1, Number(rest & 0x7fn) - 0x80);
    return this.int(1, Number(rest));
  }

  #reserve(size: number): number {
    const at = this.#size;
    this.#size += size;
    if (this.#size > this.#buffer.length) {
      const larger = Buffer.allocUnsafe(this.#size * 2);
      this.#buffer.copy(larger, 0, 0, at);
      this.#buffer = larger;
    }
    return at;
  }
}
