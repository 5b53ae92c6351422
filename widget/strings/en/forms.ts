export const forms = {
  copy: 'Copy',
  copyLink: 'Copy link',
  copied: 'Copied.',
  copyFailed: 'The browser would not copy. Select the text and copy it yourself.',
  cancel: 'Cancel',
  close: 'Close',
  more: 'Show more',
  reconnecting: 'Reconnecting…',
  width: 'Columns',
  height: 'Rows',
};
