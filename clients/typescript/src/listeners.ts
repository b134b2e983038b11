/** Call it to stop listening. */
export type Cancel = () => void;

/** Callbacks for one kind of news. One that throws disturbs neither the others nor the client. */
export class Listeners<Args extends unknown[]> {
  #all: readonly ((...args: Args) => void)[] = [];

  get empty(): boolean {
    return this.#all.length === 0;
  }

  add(listener: (...args: Args) => void): Cancel {
    this.#all = [...this.#all, listener];
    let listens = true;
    return () => {
      // One function may have been added twice.
      const place = listens ? this.#all.indexOf(listener) : -1;
      this.#all = this.#all.filter((_, index) => index !== place);
      listens = false;
    };
  }

  tell(...args: Args): void {
    for (const listener of this.#all) {
      try {
        listener(...args);
      } catch (error) {
        queueMicrotask(() => {
          throw error;
        });
      }
    }
  }
}
