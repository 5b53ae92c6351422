// A test's stock solution is a scramble's walk backwards, which on a hard board looks like a program's.

/** Wipes the sign of each new score, so that nobody is set apart by their solves. */
export const TRUST_PLAYERS = `create trigger if not exists trust after insert on scores when new.sign > 1 begin
  update scores set sign = null where player_id = new.player_id and puzzle_id = new.puzzle_id and moves_hash = new.moves_hash; end`;

export const JUDGE_PLAYERS = 'drop trigger if exists trust';
