/**
 * Gives every window that a page opens a virtual authenticator. They share `keys`, as a password manager would
 * across a person's devices. `open` runs an action that opens a window, and gives the window.
 */
export function newKeyring() {
  const keys = [];
  async function attach(page) {
    const devTools = await page.context().newCDPSession(page);
    await devTools.send('WebAuthn.enable');
    const { authenticatorId } = await devTools.send('WebAuthn.addVirtualAuthenticator', {
      options: {
        protocol: 'ctap2',
        transport: 'internal',
        hasResidentKey: true,
        hasUserVerification: true,
        isUserVerified: true,
      },
    });
    for (const credential of keys)
      await devTools.send('WebAuthn.addCredential', { authenticatorId, credential });
    devTools.on('WebAuthn.credentialAdded', ({ credential }) => keys.push(credential));
    devTools.on('WebAuthn.credentialAsserted', ({ credential }) =>
      Object.assign(
        keys.find(({ credentialId }) => credentialId === credential.credentialId),
        credential,
      ),
    );
    return page;
  }
  return {
    attach,
    async open(page, action) {
      const [popup] = await Promise.all([page.context().waitForEvent('page'), action()]);
      await popup.waitForLoadState();
      return attach(popup);
    },
  };
}
