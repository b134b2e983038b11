import { malformed } from "./error.js";

const utf8 = new TextDecoder("utf-8", { ignoreBOM: true });

function narrowed(value: bigint): number | bigint {
  return Number.isSafeInteger(Number(value)) ? Number(value) : value;
}

/** Reads varints and the like from part of a buffer, and throws rather than pass its end. */
export class Reader {
  constructor(
    readonly bytes: Uint8Array,
    public at = 0,
    readonly end = bytes.length,
  ) {}

  get done(): boolean {
    return this.at >= this.end;
  }

  /** A number that is known to be small, such as a length. */
  count(): number {
    return this.unsigned() as number;
  }

  unsigned(): number | bigint {
    const { bytes, at } = this;
    const first = bytes[at];
    if (first < 0x80 && at < this.end) {
      this.at = at + 1;
      return first;
    }
    return this.#long();
  }

  signed(): number | bigint {
    const value = this.unsigned();
    if (typeof value !== "number") return narrowed((value >> 1n) ^ -(value & 1n));
    if (value < 0x8000_0000) return (value >>> 1) ^ -(value & 1);
    return value % 2 === 0 ? value / 2 : -(value + 1) / 2;
  }

  /** The next `size` bytes, which this reader then passes over. */
  take(size: number): Reader {
    if (size > this.end - this.at) throw malformed("a value is cut short");
    this.at += size;
    return new Reader(this.bytes, this.at - size, this.at);
  }

  rest(): Uint8Array {
    return this.bytes.subarray(this.at, this.end);
  }

  text(): string {
    return utf8.decode(this.take(this.count()).rest());
  }

  view(size: number): DataView {
    return new DataView(this.bytes.buffer, this.bytes.byteOffset + this.take(size).at, size);
  }

  #long(): number | bigint {
    // Seven bytes hold 49 bits, which a double does exactly.
    let value = 0;
    for (let scale = 1; scale < 2 ** 49; scale *= 0x80) {
      const byte = this.#byte();
      value += (byte & 0x7f) * scale;
      if (byte < 0x80) return value;
    }

    let large = BigInt(value);
    for (let shift = 49n; shift < 64n; shift += 7n) {
      const byte = this.#byte();
      large |= BigInt(byte & 0x7f) << shift;
      if (byte < 0x80) return narrowed(large);
    }
    throw malformed("a number is too long");
  }

  #byte(): number {
    if (this.at >= this.end) throw malformed("a number is cut short");
    return this.bytes[this.at++];
  }
}
