// A template cannot say which event a listener will get, so a listener may ask for any of these.
type AnyEvent = PointerEvent & KeyboardEvent & SubmitEvent & { target: HTMLInputElement; currentTarget: SVGSVGElement };
type Value = ((event: AnyEvent) => unknown) | Site.View | Node | boolean | null | undefined;

export function html(strings: TemplateStringsArray, ...values: Value[]): Site.Template;
export function svg(strings: TemplateStringsArray, ...values: Value[]): Site.Template;
export function render(view: Site.View, container: HTMLElement): void;
export const nothing: unique symbol;
