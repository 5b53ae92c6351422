/** A stop that the operator can act on. It is printed without a stack trace. */
export class DeployError extends Error {}

export function messageOf(error: unknown): string {
  return error instanceof Error ? error.message : String(error);
}
