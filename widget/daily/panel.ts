/** What is open under the daily game. */
export type Panel = 'rankings' | 'account' | 'sign-in' | 'review' | 'none';
