// Tells a browser that is too old for the pages. It is no module, and its syntax is old, so that any browser runs it.
// `throwIfAborted` came with iOS 15.4 and Chrome 100, and `TransformStream` with Firefox 102.
if (!(window.AbortSignal && "throwIfAborted" in AbortSignal.prototype && "TransformStream" in window)) {
  document.documentElement.className = "too-old";
}
