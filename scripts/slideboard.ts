// Runs the `slideboard` command from a clone: `npm run -s slideboard -- ARGS`.

// npm and run.js both leave the folder where the command was typed, which relative paths start from.
process.chdir(process.env.INIT_CWD ?? '.');
await import('../cli/main.ts');

export {};
