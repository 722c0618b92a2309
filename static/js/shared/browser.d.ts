// The browser's own types, narrowed to what holds on these pages.
interface UIEvent {
  readonly target: HTMLElement;
}
interface SubmitEvent {
  readonly target: HTMLFormElement;
}
interface ParentNode {
  querySelector<E extends Element = HTMLElement>(selectors: string): E | null;
  querySelectorAll<E extends Element = HTMLElement>(selectors: string): NodeListOf<E>;
}
interface Element {
  closest<E extends Element = HTMLElement>(selectors: string): E | null;
}
interface Array<T> {
  includes(item: T | null | undefined): boolean;
}

// From the catalogue at /words.js.
declare const django: {
  gettext(text: string): string;
  pgettext(context: string, text: string): string;
  ngettext(one: string, many: string, count: number): string;
};
