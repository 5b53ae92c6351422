export default class Practice {
  render(): unknown {
    return '';
  }
}
