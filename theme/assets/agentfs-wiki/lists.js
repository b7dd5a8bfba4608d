// Filters and sorts lists and tables. Without it they are simply whole.
//
// Within [data-list], each [data-item] is shown if it passes every control of macros.html's `list_controls`:
// its text holds the typed words, and its data-KEY (values joined by "|") holds each chosen value.
// A <th data-sort> sorts its table by each cell's data-value, or else its text.
// A table that pager.html splits over several pages is first made whole.

const collator = new Intl.Collator(undefined, { numeric: true, sensitivity: "base" })

function setUpFilters(list) {
  const controls = list.querySelector(".afw-controls")
  if (!controls) return
  controls.hidden = false
  const items = [...list.querySelectorAll("[data-item]")].map(item => [item, item.textContent.toLowerCase()])
  const apply = () => {
    const words = controls.querySelector("input[type=search]").value.toLowerCase().split(/\s+/)
    const chosen = [...controls.querySelectorAll("select")].filter(select => select.value)
    let shown = 0
    for (const [item, text] of items) {
      const has = select => (item.dataset[select.name] ?? "").split("|").includes(select.value)
      item.hidden = !(words.every(word => text.includes(word)) && chosen.every(has))
      shown += !item.hidden
    }
    for (const group of list.querySelectorAll("[data-group]")) {
      group.hidden = !group.querySelector("[data-item]:not([hidden])")
    }
    controls.querySelector("output").textContent = shown === items.length ? "" : `${shown} of ${items.length}`
  }
  controls.addEventListener("input", apply)
  apply()
}

function setUpSorting(heading) {
  const button = Object.assign(document.createElement("button"), { type: "button" })
  button.append(...heading.childNodes)
  heading.append(button)
  button.addEventListener("click", () => {
    const descending = heading.ariaSort === "ascending"
    for (const other of heading.parentElement.cells) other.ariaSort = null
    heading.ariaSort = descending ? "descending" : "ascending"
    const body = heading.closest("table").tBodies[0]
    const key = row => row.cells[heading.cellIndex].dataset.value ?? row.cells[heading.cellIndex].textContent.trim()
    body.append(...[...body.rows].sort((a, b) => collator.compare(key(a), key(b)) * (descending ? -1 : 1)))
  })
}

const pager = document.querySelector("[data-list] [data-pager]")
if (pager) await (await import("./pager.js")).joinPages(pager)
document.querySelectorAll("[data-list]").forEach(setUpFilters)
document.querySelectorAll("[data-list] th[data-sort]").forEach(setUpSorting)
