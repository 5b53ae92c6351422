// Loaded into a server that leads its own process group, so that it cannot outlive the run that started it.
process.on('disconnect', () => process.kill(-process.pid, 'SIGKILL'));
