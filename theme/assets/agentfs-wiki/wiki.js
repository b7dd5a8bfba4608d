// What every page gains from a script. The page is whole without it.

import "./previews.js"

// Added here because the built body holds nothing of ours.
function addPermalinks() {
  for (const heading of document.querySelectorAll(".afw-page :is(h1, h2, h3, h4, h5, h6)[id]:not([id=''])")) {
    if (heading.closest("a, summary") || heading.querySelector(".afw-permalink")) continue
    const link = Object.assign(document.createElement("a"), { className: "afw-permalink" })
    link.href = `#${encodeURIComponent(heading.id)}`
    link.setAttribute("aria-label", "Link to this section")
    heading.append(link)
  }
}

// Material's `document$` also tells of pages that its instant navigation brings in.
if (window.document$) window.document$.subscribe(addPermalinks)
else addPermalinks()

// What is folded away cannot be opened on paper.
addEventListener("beforeprint", () => {
  const folded = [...document.querySelectorAll(".afw-body details:not([open])")]
  const setOpen = open => folded.forEach(details => (details.open = open))
  setOpen(true)
  addEventListener("afterprint", () => setOpen(false), { once: true })
})
