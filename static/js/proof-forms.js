// Starts the check against spam when a visitor begins to type, and adds it to forms that ask for it.

const load = () => import("./shared/proof.js");
/** @type {HTMLFormElement | null} */
let proven = null;
let isProving = false;

/** @param {HTMLFormElement | null | undefined} form @returns {HTMLInputElement | null | undefined} */
const fieldOf = (form) => form?.querySelector("input[name=proof]");

/** @param {Event} event */
async function prepare({ target }) {
  if (!(target instanceof HTMLInputElement)) return;
  if (target.name === "nickname" || fieldOf(target.form)) (await load().catch(() => null))?.prepareProof();
}

addEventListener("focusin", prepare);
addEventListener("input", prepare);

addEventListener("submit", async (event) => {
  const [form, field] = [event.target, fieldOf(event.target)];
  if (!field || form === proven) return;
  event.preventDefault();
  if (isProving) return;
  isProving = true;
  form.setAttribute("aria-busy", "true");
  addEventListener("pageshow", () => form.removeAttribute("aria-busy"), { once: true }); // on coming back
  // If this fails the form still goes, and its answer says what is wrong.
  field.value = await load()
    .then(({ takeProof }) => takeProof())
    .catch(() => "unanswered");
  await new Promise((resolve) => setTimeout(resolve)); // a form cannot be sent from its own event
  [isProving, proven] = [false, form];
  form.requestSubmit(event.submitter);
  proven = null;
});
