import { useLayoutEffect, useState } from "preact/hooks";

/** A value that several components show. */
export class Signal<T> {
  private listeners = new Set<(value: T) => void>();

  constructor(public value: T) {}

  set(value: T): void {
    this.value = value;
    this.listeners.forEach((listener) => listener(value));
  }

  /** The value, for a component that is to be drawn again when it changes. */
  use(): T {
    const [, setValue] = useState(this.value);
    useLayoutEffect(() => {
      this.listeners.add(setValue);
      setValue(this.value);
      return () => void this.listeners.delete(setValue);
    }, [this]);
    return this.value;
  }
}
