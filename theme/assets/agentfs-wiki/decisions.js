// Filters a list of decisions, and draws the timeline from it. Without this the list is simply whole, in pages.

import { drawTimeline } from "./decisions-timeline.js"

const ROWS_AT_ONCE = 500
const STATUSES = { accepted: "in force", amended: "amended", superseded: "superseded", proposed: "proposed", deprecated: "deprecated", rejected: "rejected" }

const root = document.querySelector(".afw-decisions")
const list = root.querySelector(".afw-decisions__rows")
const controls = root.querySelector(".afw-controls")
const figure = root.querySelector(".afw-timeline")
const fields = [...controls.querySelectorAll("[name]")]
const more = Object.assign(document.createElement("button"), { type: "button", className: "md-button", textContent: "Show more" })
let limit = ROWS_AT_ONCE

function read(row) {
  const { id, status, register, date, until, short, replacedBy = "[]", amendedBy = "[]" } = row.dataset
  const link = row.querySelector(".afw-decision__name a")
  return {
    row, id, status, register, date, until, short,
    name: link.textContent,
    url: link.href,
    words: row.textContent.toLowerCase(),
    replacedBy: JSON.parse(replacedBy),
    amendedBy: JSON.parse(amendedBy),
  }
}

/** The rows of the later pages too, so that filters see every decision. */
async function allRows() {
  const rows = [...list.children]
  const pager = root.querySelector(".afw-decisions__pages")
  for (let next = pager?.querySelector("[rel=next]").href; next; ) {
    const response = await fetch(next).catch(() => null)
    if (!response?.ok) return [...list.children]
    const page = new DOMParser().parseFromString(await response.text(), "text/html").querySelector(".afw-decisions")
    for (const link of page.querySelectorAll("a[href]")) link.setAttribute("href", new URL(link.getAttribute("href"), next))
    rows.push(...page.querySelector(".afw-decisions__rows").children)
    next = page.querySelector("[rel=next]")?.getAttribute("href")
  }
  pager?.remove()
  return rows
}

const hasStatus = (decision, status) => (status === "amended" ? decision.amendedBy.length > 0 : decision.status === status)
const everStood = decision => !["proposed", "rejected"].includes(decision.status)
const isPlacedInTime = decision => decision.date && (decision.status === "accepted" || decision.until)
const stoodOn = (decision, day) => everStood(decision) && isPlacedInTime(decision) && decision.date <= day && !(decision.until && decision.until <= day)

function offer(name, choices) {
  const select = controls.querySelector(`[name=${name}]`)
  select.append(...choices.map(([value, words]) => new Option(words, value)))
  select.hidden = choices.length < 2
}

function apply(decisions) {
  const { text, status, register, "as-of": day } = Object.fromEntries(fields.map(field => [field.name, field.value]))
  const words = text.toLowerCase().split(/\s+/)
  const candidates = decisions.filter(
    each => words.every(word => each.words.includes(word)) && (!status || hasStatus(each, status)) && (!register || each.register === register),
  )
  const shown = day ? candidates.filter(each => stoodOn(each, day)) : candidates
  const unknown = day ? candidates.filter(each => everStood(each) && !isPlacedInTime(each)).length : 0
  const count = shown.length < decisions.length ? `${shown.length} of ${decisions.length}` : ""
  controls.querySelector("output").textContent = count + (unknown ? `; ${unknown} left out for lack of a date` : "")
  root.classList.toggle("afw-decisions--past", Boolean(day))
  list.replaceChildren(...shown.slice(0, limit).map(each => each.row))
  more.hidden = shown.length <= limit
  if (!figure) return
  figure.hidden = !shown.length
  if (shown.length) drawTimeline(figure.lastElementChild, decisions, new Set(shown), day)
}

function remember() {
  const query = String(new URLSearchParams(fields.filter(field => field.value).map(field => [field.name, field.value])))
  history.replaceState(null, "", location.pathname + (query && `?${query}`))
}

const decisions = (await allRows()).map(read)
offer("status", Object.entries(STATUSES).filter(([status]) => figure && decisions.some(each => hasStatus(each, status))))
offer("register", [...new Set(decisions.map(each => each.register))].sort().map(name => [name, name || "."]))
for (const field of fields) {
  field.value = new URLSearchParams(location.search).get(field.name) ?? ""
  if (field.selectedIndex < 0) field.selectedIndex = 0
}
list.after(more)
controls.hidden = false
controls.addEventListener("input", () => {
  limit = ROWS_AT_ONCE
  remember()
  apply(decisions)
})
more.addEventListener("click", () => {
  limit += ROWS_AT_ONCE
  apply(decisions)
})
let width = root.clientWidth
new ResizeObserver(() => {
  if (width !== root.clientWidth) requestAnimationFrame(() => apply(decisions))
  width = root.clientWidth
}).observe(root)
apply(decisions)
