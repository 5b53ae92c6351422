/** The close code after which a client should not connect again. */
export const CLOSE_FOR_GOOD = 4000;
