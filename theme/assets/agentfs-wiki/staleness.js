// A published site holds no date of its own, so the reader's clock tells which concepts have gone stale since.

function markBadge(within) {
  const badge = [...within.querySelectorAll(".afw-badge")].find(each => each.textContent.startsWith("stale after "))
  if (!badge) return
  badge.title = badge.textContent
  badge.textContent = "stale"
  badge.classList.replace("afw-neutral", "afw-warn")
}

function markRow(row) {
  markBadge(row)
  row.dataset.status += "|stale"
}

function markStale() {
  for (const element of document.querySelectorAll("[data-stale-after]")) {
    if (!(Date.parse(element.dataset.staleAfter) <= Date.now())) continue
    delete element.dataset.staleAfter
    if (element.matches("tr")) {
      markRow(element)
    } else {
      element.hidden = false
      markBadge(element.closest(".afw-page"))
    }
  }
}

markStale()
// The rows of a table's other pages come later.
const body = document.querySelector("[data-pager]")?.closest("[data-list]").querySelector("tbody")
if (body) new MutationObserver(markStale).observe(body, { childList: true })
