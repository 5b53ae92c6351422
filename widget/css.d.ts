/** The build turns a style sheet into a value for an element's `styles`. */
declare module '*.css' {
  const styles: import('lit').CSSResult;
  export default styles;
}
