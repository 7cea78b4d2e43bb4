// Starts the page, or says that the browser is too old for it. This file is ES5, which any browser can read.
// The two methods came with the oldest browsers in package.json.
if ("replaceChildren" in document && window.Promise && "any" in Promise) {
  var script = document.createElement("script");
  script.type = "module";
  var big = /^\/tv$/i.test(location.pathname) || /[?&]view=table(&|$)/.test(location.search);
  if (big) document.documentElement.dataset.view = "table";
  script.src = big ? "table/app.js" : "app.js";
  document.head.appendChild(script);
} else {
  /** @type {HTMLElement} */ (document.getElementById("old")).hidden = false;
}
