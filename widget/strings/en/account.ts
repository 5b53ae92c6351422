export const account = {
  yourName: 'Your name',
  saveName: 'Save',
  nameSaved: 'Name saved.',
  badName: 'That name cannot be used. Choose up to 24 visible characters that offend nobody.',
  playingAs: 'You are playing as',
  codeHelp:
    "This code signs you in on the game's own page. Keep it to yourself: without a passkey, it is the only way back in.",
  showCode: 'Show my code',
  codeSaved: 'I saved it',
  forgetful: 'Here, your browser forgets you when the page closes. To be remembered, play at this address:',
  recoveryCode: 'Recovery code',
  noCode: 'This device does not hold your code. If you have lost it, make a new one.',
  codeReplaced: 'Your code was replaced. The one that was shown here no longer works.',
  newCode: 'New code',
  newCodeMade: 'Here is your new code. The old one no longer works.',
  signIn: 'Sign in',
  signInHelp: 'Enter the recovery code from your other device.',
  signInReplaces:
    'This device now plays as {name}, and would leave that player. To come back, you need their passkey or recovery code.',
  badCode:
    'No player has that code. It may have a typo or have been replaced, or its player may have been deleted.',
  signOutOthers: 'Sign out other devices',
  othersSignedOut: 'Other devices are signed out. If someone else knows your code, make a new one too.',
  exportMe: 'Download my data',
  deleteMe: 'Delete my data',
  deleteWarning:
    'This removes your name, scores and streak for good. Leagues that you own go on with no owner.',
  deleteConfirm: 'Delete for good',
  deleted: 'Your data is deleted.',
  newCodeWarning: 'Your present code stops working for good, wherever you have saved it.',
  signOutWarning:
    'Every other device and site is signed out, and needs your recovery code or a passkey to get back in.',
  keepMyStreak: 'Keep my streak',
  passkeyHelp:
    'A passkey keeps your streak safe, and signs you in on any device or site. It needs no e-mail and no password.',
  frameMayForget: 'On this page, your browser may forget you when it closes.',
  signInByPasskey: 'Sign in with a passkey',
  openSignIn: 'Open the sign-in window',
  noWindow: 'No window, or nothing happens?',
  noWindowHelp: 'Open this address, sign in there, and choose “Code for a site”.',
  siteCode: 'Code for this site',
  badSiteCode: 'That is no working code for a site. It has 12 characters, and works once, for ten minutes.',
  openAccount: 'Passkeys and devices',
  playOnlyDevice: 'This device can only play as you. For your name, leagues and data, sign in again.',
  playOnlyHelp:
    'This site can only play as you. Your name, leagues and data are under “Passkeys and devices”.',
  signOutHere: 'Sign out here',
  signOutHereWarning:
    'Games in progress here are lost. To come back as {name}, you need a passkey or your recovery code.',
  signOutWaiting: 'A solve has not reached the server yet. It is sent first, and is lost if that fails.',
  signedOutHere: 'You are signed out here.',
  bringQuestion:
    '{guest} has played on this device. Bring their solves along to {name}? The two become one player, for good.',
  bringAlong: 'Bring them along',
  leaveBehindWarning: 'If you leave them behind, only their recovery code leads back to {guest}.',
  leaveBehind: 'Leave them behind',
  cannotMerge: 'These two players cannot become one now.',
};
