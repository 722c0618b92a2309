// The check at sign-up and for guests, worked out while the visitor types.
import { get, post } from "./api.js";
import { findNumber } from "./proof-search.js";

const FRESH_MS = 20 * 60_000; // the site takes one for 30 minutes
/** @type {Promise<string> | null} */
let prepared = null;
let preparedAt = 0;

async function prove() {
  /** @type {Api.ProofTask} */
  const task = await get("/proof");
  return `${task.token}:${await findNumber(task)}`;
}

export function prepareProof() {
  // eslint-disable-next-line no-restricted-properties -- only its age counts, and other clocks stop in sleep
  const now = Date.now();
  if (!prepared || now - preparedAt > FRESH_MS) {
    [prepared, preparedAt] = [prove(), now];
    prepared.catch(() => {}); // `takeProof` asks again
  }
  return prepared;
}

/** Each works once. */
export function takeProof() {
  const proof = prepareProof();
  prepared = null;
  return proof.catch(prove);
}

/** @param {string} nickname */
export const signInAsGuest = async (nickname) => post("/guests", { nickname, proof: await takeProof() });
