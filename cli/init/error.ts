/** A stop that the operator can act on. It comes before anything is written. */
export class InitError extends Error {}
