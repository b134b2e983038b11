/** Flat shapes, in metres, with the origin at a thing's feet and y up. */
export class Brush {
  constructor(private readonly context: CanvasRenderingContext2D) {}

  oval(colour: string, x: number, y: number, across: number, up = across): this {
    this.context.beginPath();
    this.context.ellipse(x, -y, across, up, 0, 0, 2 * Math.PI);
    return this.#fill(colour);
  }

  /** `x` is its middle, and `y` its bottom. */
  box(colour: string, x: number, y: number, width: number, height: number, round = 0): this {
    this.context.beginPath();
    this.context.roundRect(x - width / 2, -y - height, width, height, round);
    return this.#fill(colour);
  }

  shape(colour: string, ...corners: [x: number, y: number][]): this {
    this.context.beginPath();
    for (const [x, y] of corners) this.context.lineTo(x, -y);
    return this.#fill(colour);
  }

  shadow(across: number): this {
    return this.oval("#00000030", 0, 0, across, across * 0.4);
  }

  #fill(colour: string): this {
    this.context.fillStyle = colour;
    this.context.fill();
    return this;
  }
}
